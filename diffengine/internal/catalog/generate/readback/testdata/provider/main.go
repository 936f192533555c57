// This program is laid out like the AWS provider, for the scanner's test. It is never run.
package main

import (
	"fmt"

	"example.com/settle/diffengine/internal/catalog/generate/readback/testdata/service/box"
)

func main() { fmt.Println(box.SDKResources()) }
