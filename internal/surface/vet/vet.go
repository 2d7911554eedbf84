// Package vet runs opvet as the tool of `go vet -vettool`.
package vet

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/surface/config"
)

const versionQuery = "-V=full"

// Invoked reports whether the arguments, without the program's name, are ones that go vet passes.
func Invoked(args []string) bool {
	if len(args) == 1 && (args[0] == versionQuery || args[0] == "-flags") {
		return true
	}
	return unitFile(args) != ""
}

func unitFile(args []string) string {
	if len(args) == 0 || filepath.Base(args[len(args)-1]) != "vet.cfg" {
		return ""
	}
	return args[len(args)-1]
}

// Main answers go vet, and exits.
func Main() {
	if err := run(os.Args[1:]); err != nil {
		fatal(err)
	}
	os.Exit(0)
}

func fatal(err error) {
	fmt.Fprintln(os.Stderr, "opvet:", err)
	os.Exit(2)
}

func run(args []string) error {
	known := analyzers.Checks()
	if slices.Equal(args, []string{versionQuery}) {
		id, err := buildID(known)
		if err != nil {
			return err
		}
		_, err = fmt.Printf("opvet version devel buildID=%x\n", id)
		return err
	}
	options, err := unitOptions(unitFile(args), known)
	if err != nil {
		return err
	}
	suite := adapter.NewSuite(options)
	list := []*analysis.Analyzer{suite.Directives(check.Names(known))}
	for _, c := range known {
		list = append(list, suite.Analyzer(c))
	}
	unitchecker.Main(list...)
	return nil
}

// unitOptions reads what go vet says of the package in hand, if it named one.
func unitOptions(file string, known []*check.Check) (adapter.Options, error) {
	enable := flag.String("enable", "", "checks to run besides the default ones, or all")
	disable := flag.String("disable", "", "checks not to run, or all")
	options := adapter.Options{NameCheck: true, Runs: func(*check.Check) bool { return false }}
	if file == "" {
		return options, nil
	}
	unit, err := readUnit(file)
	if err != nil {
		return options, err
	}
	options.LocalReplacement = replacedByFolder(unit)
	if unit.VetxOnly {
		return options, nil // only the facts are wanted
	}
	settings, err := config.Discover(moduleDir(unit.Dir), known)
	if err != nil {
		return options, err
	}
	library.Use(settings.Models)
	options.Settings, options.Excludes, options.MinSeverity = settings.Checks, settings.Excludes, settings.MinSeverity
	options.Runs = func(c *check.Check) bool {
		// As with go vet's own checks, -name runs that check whatever the default.
		if flag.Lookup(c.Name).Value.(flag.Getter).Get() == true {
			return true
		}
		selected, err := settings.Select(known, config.SplitNames(*enable), config.SplitNames(*disable))
		if err != nil {
			fatalOnce.Do(func() { fatal(err) })
		}
		return slices.Contains(selected, c)
	}
	return options, nil
}

// fatalOnce keeps checks, which run side by side, from each printing the same error.
var fatalOnce sync.Once

// unit is the part of go vet's description of a package that matters here.
type unit struct {
	Dir, ImportPath, ModuleVersion string
	VetxOnly                       bool
}

func readUnit(file string) (unit, error) {
	var u unit
	data, err := os.ReadFile(file)
	if err != nil {
		return u, err
	}
	if err := json.Unmarshal(data, &u); err != nil {
		return u, fmt.Errorf("%s: %w", file, err)
	}
	return u, nil
}

// replacedByFolder makes up for go vet's silence about replace lines: a package that has a version,
// yet lies neither in the module cache nor in a vendor folder, can only have come by one.
func replacedByFolder(u unit) bool {
	if u.ModuleVersion == "" || strings.HasSuffix(filepath.ToSlash(u.Dir), "/vendor/"+u.ImportPath) {
		return false
	}
	return !moduleCacheDir.MatchString(filepath.ToSlash(u.Dir))
}

var moduleCacheDir = regexp.MustCompile(`@v\d+\.\d+\.\d+[^/]*(/|$)`)

func moduleDir(packageDir string) string {
	for dir := packageDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return packageDir
}
