// Command tofu stands in for OpenTofu: every plan succeeds, and is the JSON in FAKE_PLAN.
package main

import (
	"fmt"
	"os"
)

func main() {
	if os.Args[1] == "show" {
		fmt.Print(os.Getenv("FAKE_PLAN"))
	}
}
