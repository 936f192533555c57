package cli

import (
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"example.com/settle/diffengine"
	"example.com/settle/internal/base/english"
	"example.com/settle/internal/base/shell"
)

// learnMemory makes the collector work harder before learning takes a gigabyte.
const learnMemory = 800 << 20

func (a *app) learnCommand() *cobra.Command {
	var version, namespace string
	command := &cobra.Command{
		Use:   "learn SOURCE_DIR",
		Short: "Learn from a provider's source what it reads back, and what an update sends",
		Long: `Learn reads the Go source of a Terraform or OpenTofu provider. It builds and runs nothing,
and downloads nothing. It finds each type's attributes, defaults and relations, what an import
leaves unset, what an update sends, and the form of the import id. What it cannot follow stays
unknown.

Later reviews use the result, also for Pulumi packages that wrap the provider. It is kept in
your cache folder, or in $SETTLE_CACHE_DIR.`,
		Example: `  settle learn ~/src/terraform-provider-acme
  settle learn . --release 1.4.0`,
		Args: usageArgs(cobra.ExactArgs(1)),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: func(command *cobra.Command, args []string) error {
			cache := cacheDir()
			switch {
			case command.Flags().Changed("release") && !semver.IsValid("v"+strings.TrimPrefix(version, "v")):
				return usageErrorf("--release takes a version such as 1.4.0")
			case command.Flags().Changed("namespace") && (namespace == "" || strings.ContainsAny(namespace, "/ ")):
				return usageErrorf("--namespace takes one name, such as acme for the provider acme/aws")
			case cache == "":
				return errors.New("there is no cache folder for the result; set SETTLE_CACHE_DIR")
			}
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(learnMemory, debug.SetMemoryLimit(-1))))
			a.sayf("Reading %s", args[0])
			result, err := diffengine.Learn(command.Context(), args[0], version, namespace, cache)
			if err != nil {
				return err
			}
			return a.print(learnSummary(result, cache))
		},
	}
	command.Flags().StringVar(&version, "release", "", "the `VERSION` of the source (default: from the folder's name, git's tag or the changelog)")
	command.Flags().StringVar(&namespace, "namespace", "", "the `NAME` under which it is published, as acme in acme/aws (default: the owner in the module's path)")
	return command
}

func learnSummary(result diffengine.LearnResult, cacheDir string) string {
	var out strings.Builder
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&out, "%s: %d.\n  %s\n", title, len(lines), strings.Join(english.AtMost(10, lines), "\n  "))
		}
	}
	fmt.Fprintf(&out, "Resource types of %s: %d of %d resolved.\n",
		strings.TrimSpace(result.Provider+" "+result.Version), result.Resolved, len(result.Types))
	fmt.Fprintf(&out, "Attributes never read back: %d. Types with a known update: %d. With a known form of id: %d.\n",
		result.NeverRead, result.Updates, result.Forms)
	var gaps []string
	for _, typ := range slices.Sorted(maps.Keys(result.Gaps)) {
		gaps = append(gaps, typ+": "+strings.Join(result.Gaps[typ], "; "))
	}
	list("Known only in part", gaps)
	list("Files that could not be read", result.Unreadable)
	if result.Version == "" {
		out.WriteString("The source names no version. Give --release, or updates fail the gate where a lock file names one.\n")
	}
	fmt.Fprintf(&out, "Reviews now use these facts, which are kept in %s.\n", cacheDir)
	fmt.Fprintf(&out, "To see some, run: settle explain %s\n", shell.Word(result.Types[0]))
	return out.String()
}
