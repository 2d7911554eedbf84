package cli

import (
	"context"
	"flag"
)

// subcommand is one thing that opvet does. Each is made by a function in the file that runs it.
type subcommand struct {
	// name is empty for linting. operands and summary are for the usage text.
	name, operands, summary string
	// shared names the flags of linting that it takes too.
	shared []string
	// formats are the values of -format. The first is the default, and none means "text".
	formats []string
	// flags, if set, declares flags of its own. They must follow its name on the command line.
	flags func(*flag.FlagSet)
	// run returns the exit code. An error is printed, and makes the code ExitFailure.
	run func(*session, context.Context) (int, error)
}

// subcommands are in the order of the usage text. The first runs if the command line names none.
func subcommands() []subcommand {
	return []subcommand{
		lintCommand(),
		mapCommand(),
		lspCommand(),
		rbacCommand(),
		listCommand(),
		explainCommand(),
		versionCommand(),
		helpCommand(),
	}
}
