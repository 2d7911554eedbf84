// Command golangci-lint is the real golangci-lint with the opvet plugin linked in. It is what
// `golangci-lint custom` builds, without the clone from GitHub.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/opvet/opvet"
)

func main() {
	// With the version "(devel)", golangci-lint keys its cache by the hash of this binary, so a
	// rebuilt plugin never reads the facts of an older one.
	err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version(), Version: "(devel)", Commit: "?", Date: "?"})
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "golangci-lint:", err)
	if exit, ok := errors.AsType[*exitcodes.ExitError](err); ok {
		os.Exit(exit.Code)
	}
	os.Exit(exitcodes.Failure)
}
