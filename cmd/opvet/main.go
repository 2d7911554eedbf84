// Opvet finds bugs in Kubernetes operators. Run "opvet -h" for its usage.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal ends the run in good order, and a second one at once.
	context.AfterFunc(ctx, stop)
	command := cli.Command{
		Checks: analyzers.Checks(), Analyse: driver.Run, Version: version,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Exit(command.Run(ctx, os.Args[1:]))
}
