// Grow prints a captured diff grown to a given number of resources by renamed copies, for benchmarks.
// It takes a Terraform plan, as JSON or text, or a Pulumi preview as JSON.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "grow:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: grow FILE RESOURCES")
	}
	count, err := strconv.Atoi(args[1])
	if err != nil {
		return err
	}
	content, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	switch text := string(content); {
	case !gjson.Valid(text):
		err = growText(out, text, count)
	case gjson.Get(text, "steps").Exists():
		growPreview(out, text, count)
	default:
		growPlan(out, gjson.Get(text, "@ugly").Raw, count)
	}
	return errors.Join(err, out.Flush())
}

// growPlan grows each of the four lists in which a plan names its resources.
func growPlan(out io.Writer, plan string, count int) {
	done := 0
	for _, path := range []string{ // in the order of the file
		"planned_values.root_module.resources",
		"resource_changes",
		"prior_state.values.root_module.resources",
		"configuration.root_module.resources",
	} {
		list := gjson.Get(plan, path)
		_, _ = io.WriteString(out, plan[done:list.Index]) // Flush tells of a failure
		writeCopies(out, list.Array(), count, func(item gjson.Result, suffix string) string {
			address, name := item.Get("address").Str, `"name":"`+item.Get("name").Str
			return strings.Replace(strings.Replace(item.Raw, address, address+suffix, 1), name, name+suffix, 1)
		})
		done = list.Index + len(list.Raw)
	}
	_, _ = io.WriteString(out, plan[done:])
}

func growPreview(out io.Writer, preview string, count int) {
	_, _ = io.WriteString(out, `{"steps":`)
	writeCopies(out, gjson.Get(preview, `steps.#(op=="update")#|@ugly`).Array(), count, func(step gjson.Result, suffix string) string {
		urn := step.Get("urn").Str
		return strings.ReplaceAll(step.Raw, urn+`"`, urn+suffix+`"`)
	})
	_, _ = fmt.Fprintf(out, `,"changeSummary":{"update":%d}}`, count)
}

func writeCopies(out io.Writer, items []gjson.Result, count int, rename func(item gjson.Result, suffix string) string) {
	separator := "["
	for i := range count {
		_, _ = io.WriteString(out, separator+rename(items[i%len(items)], "_"+strconv.Itoa(i)))
		separator = ","
	}
	_, _ = io.WriteString(out, "]")
}

// growText makes the copies instances of the plan's resources.
func growText(out io.Writer, plan string, count int) error {
	start, end := strings.Index(plan, "  # "), strings.Index(plan, "Plan: ")
	if start < 0 || end < start {
		return errors.New("the text is no plan")
	}
	resources := strings.SplitAfter(strings.TrimSpace(plan[start:end]), "\n    }\n")
	_, _ = io.WriteString(out, plan[:start])
	for i := range count {
		_, _ = fmt.Fprintln(out, strings.Replace(resources[i%len(resources)], " will be", fmt.Sprintf("[%d] will be", i), 1))
	}
	_, err := io.WriteString(out, plan[end:])
	return err
}
