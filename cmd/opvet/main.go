// Opvet finds bugs in Kubernetes operators. Run "opvet -h" for its usage.
package main

import (
	"os"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/cli"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/vet"
)

// version is set for a release with -ldflags "-X main.version=v1.2.3".
var version string

func main() {
	if vet.Invoked(os.Args[1:]) {
		vet.Main() // exits
	}
	command := cli.Command{
		Checks: analyzers.Checks(), Analyse: driver.Run, Version: version,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Exit(command.Run(cli.Interruptible(), os.Args[1:]))
}
