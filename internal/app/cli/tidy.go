package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/internal/base/english"
	"example.com/settle/internal/base/paths"
	"example.com/settle/internal/base/printable"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

func (a *app) tidyCommand() *cobra.Command {
	var src sources
	var write bool
	command := &cobra.Command{
		Use:   "tidy FILE...",
		Short: "Turn generated code into code that a person would keep",
		Long: "Tidy the output of plan -generate-config-out or of pulumi import. It removes nulls, computed values,\n" +
			"defaults and what the provider would refuse, turns ids into references, and gives a required secret\n" +
			"a variable. It removes only what is known to leave the live value as it is.\n\n" +
			"A provider that settle has no facts on is probed, if the program has it installed.",
		Example: `  terraform plan -generate-config-out=generated.tf
  settle tidy generated.tf            # prints a patch
  settle tidy generated.tf --write && settle solve --write

  pulumi import --file resources.json --out imported.ts
  settle tidy imported.ts --state state.json --write`,
		Args: usageArgs(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, files []string) error {
			tidied, err := a.tidy(command.Context(), src, files)
			if err != nil {
				return err
			}
			if write {
				err = tidied.Write()
			} else {
				err = a.printTidyPatch(tidied)
			}
			if err == nil {
				a.describeTidied(tidied, write)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&src.program, "program", "", "the `DIR` of the program (default: that of the first file)")
	flags.StringVar(&src.state, "state", "", "a `FILE` from pulumi stack export, which tells the resources' ids")
	flags.StringArrayVar(&src.schemas, "schema", nil, "a provider or package schema `FILE` to learn from (repeatable)")
	flags.BoolVar(&write, "write", false, "edit the files, and print no patch")
	src.addProgramFlags(command)
	flags.Lookup("stack").Usage = "the Pulumi stack's `NAME`, which the state must be of"
	return command
}

func (a *app) tidy(ctx context.Context, src sources, files []string) (*export.Tidied, error) {
	src.program = cmp.Or(src.program, filepath.Dir(files[0]))
	tool := model.Pulumi
	if extension := filepath.Ext(files[0]); extension == ".tf" || extension == ".tofu" {
		tool = model.Terraform
	}
	if err := cmp.Or(src.suit(tool), src.locate()); err != nil {
		return nil, err
	}
	job := export.TidyJob{Options: src.workspaceOptions(), Files: files}
	if src.state != "" {
		state, err := a.load(ctx, sources{inputs: []string{src.state}, schemas: src.schemas}, nil)
		if err != nil {
			return nil, err
		}
		if own := state.session.Stack; src.stack != "" && own != "" && model.StackName(own) != model.StackName(src.stack) {
			return nil, fmt.Errorf("%s is the state of the stack %s; export that of %s, or leave out --state", src.state, own, src.stack)
		}
		if own, project := state.session.Project, paths.ProjectIn(src.program).Name; own != "" && project != "" && own != project {
			return nil, fmt.Errorf("%s is a state of the project %s; export that of %s, or leave out --state", src.state, own, project)
		}
		job.Imported = state.session
	}
	met := &model.Session{Tool: model.Terraform}
	run := func() (*export.Tidied, error) {
		catalog, err := diffengine.OpenCatalog(src.options())
		if err != nil {
			return nil, err
		}
		if job.RuledSecrets, err = diffengine.RuledSecrets(src.options()); err != nil {
			return nil, err
		}
		known := map[string]*export.TidyFacts{}
		job.Facts = func(tool model.Tool, typ string) *export.TidyFacts {
			if _, asked := known[typ]; !asked {
				known[typ] = tidyFacts(tool, catalog.Lookup(tool, typ), versionInUse(job, tool, typ), diffengine.LockedAddress(job.Program, typ))
				met.Resources = append(met.Resources, &model.Resource{Type: typ})
			}
			return known[typ]
		}
		var tidied *export.Tidied
		if err := interruptibly(ctx, func() (err error) {
			tidied, err = export.Tidy(job)
			return err
		}); err != nil {
			return nil, err
		}
		return tidied, nil
	}
	tidied, err := run()
	if err != nil || cacheDir() == "" {
		return tidied, err
	}
	// The engine has just run these binaries to generate the code.
	unknown := diffengine.Unprobed(met, job.Program, cacheDir())
	for _, binary := range slices.Sorted(maps.Keys(unknown)) {
		a.sayf("Probing %s, with no cloud access", binary)
		if _, err := diffengine.Probe(ctx, binary, diffengine.ProbeOptions{Types: unknown[binary], CacheDir: cacheDir()}); err != nil {
			a.sayf("The probe failed: %v", err)
		}
	}
	if len(unknown) == 0 || ctx.Err() != nil {
		return tidied, ctx.Err()
	}
	return run()
}

// versionInUse returns the version of a type's provider that the program or else the state names, or "".
func versionInUse(job export.TidyJob, tool model.Tool, typ string) string {
	version := diffengine.ProviderVersion(tool, job.Program, typ)
	if job.Imported != nil {
		for _, r := range job.Imported.Resources {
			if model.PackageOf(r.Type) == model.PackageOf(typ) {
				version = cmp.Or(version, r.ProviderVersion)
			}
		}
	}
	return version
}

func tidyFacts(tool model.Tool, f *diffengine.Facts, version, address string) *export.TidyFacts {
	if f == nil {
		return nil
	}
	facts := &export.TidyFacts{
		Type: f.Type, Attributes: make(map[string]export.TidyAttribute, len(f.Attributes)),
		Resolve:    func(path model.Path) (string, bool) { return f.Resolve(tool, path) },
		PulumiName: func(key string) string { return diffengine.PulumiName(f, key) },
		Conflicts:  f.Conflicts, OneOf: slices.Concat(f.ExactlyOneOf, f.AtLeastOneOf), Exclusive: f.ExactlyOneOf, RequiredWith: f.RequiredWith,
		HasAllDefaults: f.KnowsDefaults(), Misfit: !f.DefaultsHoldFor(version) || f.IsFork(address), Parent: f.Import.Parent, ParentType: f.Import.ParentType,
	}
	known := quirks.For(f.Type)
	for key, a := range f.Attributes {
		placeholder, hasPlaceholder := known.Placeholders[key]
		facts.Attributes[key] = export.TidyAttribute{
			Default: a.Default, Placeholder: placeholder, HasPlaceholder: hasPlaceholder,
			Required: a.Required, KeptIfOmitted: a.OptionalComputed || slices.Contains(known.Kept, key), ReadOnly: a.ReadOnly,
			Secret: a.Sensitive, WriteOnly: a.WriteOnly, Deprecated: a.Deprecated != "", IsBlock: a.Block, IsSingle: a.Single, IsText: a.Shape.String() == "string",
		}
	}
	return facts
}

func (a *app) printTidyPatch(tidied *export.Tidied) error {
	text, applies := tidied.Patch()
	if !applies {
		a.sayf("Secrets are withheld from this patch, so it does not apply: use --write.")
	}
	if terminalOf(a.stdout) != nil {
		text = printable.Text(strings.ReplaceAll(text, "\r\n", "\n"))
	}
	_, err := fmt.Fprint(a.stdout, text)
	return err
}

func (a *app) describeTidied(t *export.Tidied, written bool) {
	const mostNamed = 3
	before, after := 0, 0
	for _, file := range t.Files {
		before, after = before+bytes.Count(file.Before, []byte("\n")), after+bytes.Count(file.After, []byte("\n"))
	}
	summary := fmt.Sprintf("%d lines to %d. Resources: %d; properties removed: %d; references made: %d.", before, after, t.Resources, t.Removed, t.References)
	switch {
	case len(t.Files) == 0:
		a.sayf("There is nothing to tidy.")
	case written:
		a.sayf("Tidied %s", summary)
	default:
		a.sayf("With --write, this takes %s", summary)
	}
	if len(t.Secrets) > 0 {
		a.sayf("Give these their live values, as any other changes the resource: %s", strings.Join(t.Secrets, ", "))
	}
	if len(t.Unknown) > 0 {
		a.sayf("settle has no facts on %s, and removed only nulls there. Install the provider, or see settle probe --help.", strings.Join(t.Unknown, ", "))
	}
	if len(t.Misfits) > 0 {
		a.sayf("settle knows %s from what may be another major version than the program's, or the original of its fork, and removed no defaults there.", strings.Join(english.AtMost(mostNamed, t.Misfits), ", "))
	}
	for _, note := range t.Notes {
		a.sayf("%s", note)
	}
	if written && len(t.Files) > 0 {
		a.sayf("Next, settle solve plans it and mends what still differs.")
	}
}
