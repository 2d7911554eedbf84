package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/support/suggest"
	"github.com/opvet/opvet/internal/surface/config"
)

const (
	lintCommand    = ""
	mapCommand     = "map"
	listCommand    = "list"
	explainCommand = "explain"
	versionCommand = "version"
	helpCommand    = "help"
)

var commandNames = []string{mapCommand, listCommand, explainCommand, versionCommand, helpCommand}

// accepted holds what each command takes. Linting takes every flag.
var accepted = map[string]struct{ flags, formats []string }{
	lintCommand:    {formats: []string{"text", "json", "sarif", "github"}},
	mapCommand:     {flags: []string{"C", "color", "format", "tags", "config"}, formats: []string{"text", "json", "mermaid"}},
	listCommand:    {flags: []string{"C", "color", "format", "config", "enable", "disable"}, formats: []string{"text", "json"}},
	explainCommand: {flags: []string{"C", "color"}, formats: []string{"text"}},
	versionCommand: {flags: []string{"C", "version"}, formats: []string{"text"}},
}

type options struct {
	command  string
	operands []string

	dir, tags, configFile       string
	enable, disable             []string
	format, colour              string
	baselineFile, writeBaseline string
	fix, diff, showVersion      bool
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("opvet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	names := func(list *[]string) func(string) error {
		return func(value string) error {
			*list = append(*list, config.SplitNames(value)...)
			return nil
		}
	}
	flags.StringVar(&o.dir, "C", "", "run in `dir`; other paths are relative to it")
	flags.StringVar(&o.tags, "tags", "", "build tags, as a comma-separated `list`")
	flags.StringVar(&o.configFile, "config", "", "read settings from `file`, not the nearest .opvet.yml")
	flags.Func("enable", "also run these `checks` (a,b or all)", names(&o.enable))
	flags.Func("disable", "do not run these `checks` (a,b or all)", names(&o.disable))
	flags.StringVar(&o.format, "format", "text", "output `form`: text, json, sarif or github;\nfor map: text, json or mermaid")
	flags.StringVar(&o.colour, "color", "auto", "`when` to colour text: auto, always or never")
	flags.StringVar(&o.baselineFile, "baseline", "", "report only findings that `file` does not accept")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "accept all present findings in `file`")
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes that are certainly right")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a patch, and change nothing")
	flags.BoolVar(&o.showVersion, "version", false, "the same as opvet version")
	return flags
}

// parseArgs takes flags before, between and after the other arguments, up to a "--".
func parseArgs(args []string) (options, error) {
	var o options
	flags := o.flags()
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for len(args) > 0 {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return options{command: helpCommand}, nil
		} else if err != nil {
			return o, flagError(err, flags)
		}
		if args = flags.Args(); len(args) > 0 {
			o.operands, args = append(o.operands, args[0]), args[1:]
		}
	}
	if o.showVersion {
		o.command = versionCommand
	} else if len(o.operands) > 0 && slices.Contains(commandNames, o.operands[0]) {
		o.command, o.operands = o.operands[0], o.operands[1:]
	}
	o.operands = append(o.operands, literal...)
	if o.command == helpCommand {
		return o, nil
	}
	return o, o.validate(flags)
}

func flagError(err error, flags *flag.FlagSet) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !unknown {
		return fmt.Errorf("%w; see opvet -h", err)
	}
	var known []string
	flags.VisitAll(func(f *flag.Flag) { known = append(known, "-"+f.Name) })
	if closest, ok := suggest.Closest(name, known); ok && len(name) > len("-xy") {
		return fmt.Errorf("unknown flag %s; did you mean %s?", name, closest)
	}
	return fmt.Errorf("unknown flag %s; see opvet -h", name)
}

func (o *options) validate(flags *flag.FlagSet) error {
	takes := accepted[o.command]
	var err error
	flags.Visit(func(f *flag.Flag) {
		switch {
		case o.command != lintCommand && !slices.Contains(takes.flags, f.Name):
			err = fmt.Errorf("-%s does not apply to opvet %s", f.Name, o.command)
		case f.Value.String() == "" && slices.Contains([]string{"config", "baseline", "write-baseline"}, f.Name):
			err = fmt.Errorf("-%s needs a file name", f.Name)
		}
	})
	colours := []string{"auto", "always", "never"}
	switch {
	case err != nil:
		return err
	case !slices.Contains(takes.formats, o.format):
		return suggest.Unknown("format", o.format, takes.formats)
	case !slices.Contains(colours, o.colour):
		return suggest.Unknown("-color value", o.colour, colours)
	case o.diff && o.format != "text":
		return fmt.Errorf("-diff prints a patch, so it cannot be used with -format=%s", o.format)
	case o.writeBaseline != "" && (o.fix || o.diff):
		return errors.New("-write-baseline cannot be used with -fix or -diff; fix first, then write the baseline")
	case o.command == explainCommand && len(o.operands) == 0:
		return errors.New("explain needs the name of a check; opvet list shows them")
	case (o.command == listCommand || o.command == versionCommand) && len(o.operands) > 0:
		return fmt.Errorf("opvet %s takes no arguments, but got %q", o.command, o.operands[0])
	}
	return nil
}

func (o *options) patterns() []string {
	if len(o.operands) == 0 {
		return []string{"./..."}
	}
	return o.operands
}

// commandHint is for a mistyped command, which fails as a package that does not exist.
func (o *options) commandHint() string {
	if o.command != lintCommand || len(o.operands) == 0 || strings.ContainsAny(o.operands[0], "./") {
		return ""
	}
	if closest, ok := suggest.Closest(o.operands[0], commandNames); ok {
		return fmt.Sprintf("\ndid you mean \"opvet %s\"?", closest)
	}
	return ""
}
