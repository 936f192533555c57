package cli

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/internal/app/store"
	"example.com/settle/internal/base/printable"
)

func (a *app) shareCommand() *cobra.Command {
	var src sources
	var out string
	var keep []string
	command := &cobra.Command{
		Use:   "share INPUT... --out FILE",
		Short: "Write a review that is safe to attach to a ticket",
		Long: "Write a review without secrets, and with stand-ins for names, ids, hosts, addresses and free text.\n" +
			"It prints what stays readable, and sends nothing anywhere.\n\n" +
			"Keep the inputs: opened beside them, the answer's decisions map back onto your own names.",
		Example: `  settle share plan.json --out ticket.json
  settle share preview.json --state state.json --keep prod,ledger --out ticket.json
  settle plan.json answer.json --program .      # when the answer comes`,
		RunE: func(command *cobra.Command, args []string) error {
			if out == "" || out == "-" {
				return usageErrorf("say which file to write with --out FILE")
			}
			src.inputs = args
			review, err := a.loadGiven(command.Context(), src)
			if err != nil {
				return err
			}
			shared, disclosure, err := export.Share(review.session, diffengine.BuiltIn(), keep...)
			if err != nil {
				return err
			}
			if err := store.Replace(out, shared); err != nil {
				return err
			}
			return a.print(describeShare(out, disclosure, src))
		},
	}
	src.addFlags(command)
	command.Flags().StringVar(&out, "out", "", "write the shared review to this `FILE`")
	command.Flags().StringSliceVar(&keep, "keep", nil, "show this `NAME`, key or value as it is (repeatable, or a list with commas)")
	return command
}

func describeShare(out string, disclosure export.Disclosure, src sources) string {
	var replaced []string
	for _, kind := range slices.Sorted(maps.Keys(disclosure.Replaced)) {
		replaced = append(replaced, fmt.Sprintf("%s %d", kind, disclosure.Replaced[kind]))
	}
	text := "Wrote " + out + ". Nothing has been sent.\n"
	if len(replaced) > 0 {
		text += "Secrets are left out. Stand-ins made: " + strings.Join(replaced, ", ") + ".\n"
	}
	if len(disclosure.Unused) > 0 {
		text += "--keep matches no whole name or value that the file would hold: " + printable.Line(strings.Join(disclosure.Unused, ", ")) + ".\n"
	}
	text += "\nThe file shows quantities, true and false, versions, times, settle's reasons, and:\n" +
		disclosed("Kept at your wish", disclosure.Kept, strconv.Quote) +
		disclosed("Resource types", disclosure.Types, printable.Line) +
		disclosed("Properties and keys", inRows(disclosure.Keys), printable.Line) +
		disclosed("Values", disclosure.Values, strconv.Quote) +
		disclosed("Messages and notes", disclosure.Texts, printable.Line)
	if slices.Contains(src.inputs, "-") || len(src.inputs) == 0 && src.session == "" {
		return text + "\nThe answer maps back only onto this same diff, which came from standard input.\n" +
			"Unless you can make it again, save it in a file and share that.\n"
	}
	return text + "\nKeep the inputs. To take in the answer, name it after them, with the same --state and --program.\n"
}

func disclosed(heading string, entries []string, show func(string) string) string {
	if len(entries) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n" + heading + "\n")
	for _, entry := range entries {
		text.WriteString("  " + show(entry) + "\n")
	}
	return text.String()
}

// inRows puts several short entries on a line.
func inRows(entries []string) (rows []string) {
	const perRow = 5
	for row := range slices.Chunk(entries, perRow) {
		rows = append(rows, strings.Join(row, ", "))
	}
	return rows
}
