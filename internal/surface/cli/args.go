package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/suggest"
	"github.com/opvet/opvet/internal/surface/config"
)

type options struct {
	command  subcommand
	operands []string

	dir, tags, configFile       string
	enable, disable             []string
	format, colour              string
	minSeverity                 check.Severity
	baselineFile, writeBaseline string
	newFromRev                  string
	failOnUnresolved            bool
	fix, diff, showVersion      bool
}

// flags are those of linting, which other commands may share.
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
	flags.StringVar(&o.format, "format", "", "output `form`: text, json, sarif or github")
	flags.StringVar(&o.colour, "color", "auto", "`when` to colour text: auto, always or never")
	flags.TextVar(&o.minSeverity, "min-severity", o.minSeverity, "the least `level` to report: note, warning or error")
	flags.StringVar(&o.baselineFile, "baseline", "", "report only findings that `file` does not accept")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "accept all present findings in `file`")
	flags.StringVar(&o.newFromRev, "new-from-rev", "", "report only findings that the code at git `rev` does not have")
	flags.BoolVar(&o.failOnUnresolved, "fail-on-unresolved", false, "list the places that opvet could not decide, and fail")
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes that are certainly right")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a patch, and change nothing")
	flags.BoolVar(&o.showVersion, "version", false, "the same as opvet version")
	return flags
}

// parseArgs takes flags before, between and after the other arguments, up to a "--".
func parseArgs(args []string) (options, error) {
	commands := subcommands()
	o := options{command: commands[0]}
	flags := o.flags()
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for first := true; len(args) > 0; first = false {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return options{command: helpCommand()}, nil
		} else if err != nil {
			return o, flagError(err, flags)
		}
		if args = flags.Args(); len(args) == 0 {
			break
		}
		if i := slices.IndexFunc(commands, func(c subcommand) bool { return c.name == args[0] }); first && i > 0 {
			if o.command = commands[i]; o.command.flags != nil {
				o.command.flags(flags)
			}
		} else {
			o.operands = append(o.operands, args[0])
		}
		args = args[1:]
	}
	if o.showVersion {
		o.command = versionCommand()
	}
	o.operands = append(o.operands, literal...)
	if o.command.name == helpCommand().name {
		return o, nil
	}
	err := o.validate(flags)
	return o, err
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

// needsValue names the flags that an unset variable in a script must not quietly turn off.
var needsValue = map[string]string{
	"config": "a file name", "baseline": "a file name", "write-baseline": "a file name",
	"format": "a value", "min-severity": "a value", "new-from-rev": "a revision",
}

func (o *options) validate(flags *flag.FlagSet) error {
	command, linting := o.command, new(options).flags()
	var err error
	flags.Visit(func(f *flag.Flag) {
		applies := command.name == "" || linting.Lookup(f.Name) == nil || slices.Contains(command.shared, f.Name)
		switch {
		case !applies:
			err = fmt.Errorf("-%s does not apply to opvet %s", f.Name, command.name)
		case f.Value.String() == "" && needsValue[f.Name] != "":
			err = fmt.Errorf("-%s needs %s", f.Name, needsValue[f.Name])
		}
	})
	formats, colours := command.formats, []string{"auto", "always", "never"}
	if formats == nil {
		formats = []string{"text"}
	}
	o.format = cmp.Or(o.format, formats[0])
	switch {
	case err != nil:
		return err
	case !slices.Contains(formats, o.format):
		return suggest.Unknown("format", o.format, formats)
	case !slices.Contains(colours, o.colour):
		return suggest.Unknown("-color value", o.colour, colours)
	case command.operands == "" && len(o.operands) > 0:
		return fmt.Errorf("opvet %s takes no arguments, but got %q", command.name, o.operands[0])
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
	if o.command.name != "" || len(o.operands) == 0 || strings.ContainsAny(o.operands[0], "./") {
		return ""
	}
	var names []string
	for _, command := range subcommands()[1:] {
		names = append(names, command.name)
	}
	if closest, ok := suggest.Closest(o.operands[0], names); ok {
		return fmt.Sprintf("\ndid you mean \"opvet %s\"?", closest)
	}
	return ""
}
