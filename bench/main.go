// Command bench times opvet beside go vet, staticcheck, golangci-lint and go list on a copy of a
// module, and prints each ratio beside its target. It exits with 1 if a target is missed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

var (
	// moduleRows need a module to measure; the others generate their own.
	moduleRows = []string{"cold", "edit", "unchanged", "memory", "plugin", "editor"}
	allRows    = slices.Concat(moduleRows, []string{"scale", "growth"})
	allPeers   = []string{"vet", "staticcheck"}
)

type options struct {
	module   string
	patterns []string
	rows     []string
	runs     int
	peers    []string
	memoryMB int
	// checkout is opvet's own.
	checkout, golangciLint string
}

func (o options) wants(rows ...string) bool {
	return slices.ContainsFunc(rows, func(row string) bool { return slices.Contains(o.rows, row) })
}

func main() {
	o, err := parse(os.Args[1:])
	var r report
	if err == nil {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = measure(ctx, o, &r)
		stop()
		fmt.Printf("\n%s, %s/%s, %d cores\n%s", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), &r)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
	case err != nil:
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	case r.missed:
		os.Exit(1)
	}
}

func parse(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("go -C bench run . [flags] <module> [packages]", flag.ContinueOnError)
	rows := flags.String("rows", strings.Join(allRows, ","), "the rows to measure")
	flags.IntVar(&o.runs, "runs", 3, "runs of each case, of which the median counts; the peers run once from cold")
	peers := flags.String("peers", strings.Join(allPeers, ","), "the tools to compare with, which take minutes each")
	flags.IntVar(&o.memoryMB, "memory", 300, "the target for peak memory, in MB")
	flags.StringVar(&o.checkout, "checkout", "..", "the checkout of opvet to build")
	flags.StringVar(&o.golangciLint, "golangci-lint", "../.tools/golangci-lint", "a golangci-lint built with the plugin")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	var rowErr, peerErr error
	o.rows, rowErr = choose("row", *rows, allRows)
	o.peers, peerErr = choose("peer", *peers, allPeers)
	if err := errors.Join(rowErr, peerErr); err != nil {
		return o, err
	}
	if o.runs < 1 {
		return o, errors.New("-runs must be at least 1")
	}
	o.module, o.patterns = flags.Arg(0), []string{"./..."}
	if flags.NArg() > 1 {
		o.patterns = flags.Args()[1:]
	}
	_, err := os.Stat(filepath.Join(o.module, "go.mod"))
	if isModule := o.module != "" && err == nil; o.wants(moduleRows...) && !isModule {
		return o, fmt.Errorf("%q is no directory with a go.mod: name the module to measure", o.module)
	}
	for _, path := range []*string{&o.module, &o.checkout, &o.golangciLint} {
		if *path, err = filepath.Abs(*path); err != nil {
			return o, err
		}
	}
	if _, err := os.Stat(o.golangciLint); err != nil && o.wants("plugin") {
		return o, fmt.Errorf("the plugin row needs golangci-lint, which `make bench` builds: %w", err)
	}
	return o, nil
}

func choose(what, list string, known []string) ([]string, error) {
	chosen := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
	for _, name := range chosen {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown %s %q: the %[1]ss are %[3]s", what, name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}
