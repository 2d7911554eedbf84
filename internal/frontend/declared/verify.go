package declared

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/frontend/load/golist"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/cache"
	"github.com/opvet/opvet/internal/support/suggest"
	"github.com/opvet/opvet/internal/support/yamlfile"
)

// Verify returns an error, with file and line, for each row that speaks of an argument which its function
// does not have, or names nothing in the module at dir, in the patterns, or in what those import.
func Verify(ctx context.Context, dir, tags string, models []*library.Model, patterns ...string) error {
	if len(models) == 0 {
		return nil
	}
	tool, err := golist.New(ctx, dir, tags, func(string) {})
	if err != nil {
		return err
	}
	// The whole module counts, whichever of its packages are being analysed.
	everything := "work"
	inWorkspace := tool.Env["GOWORK"] != "" && tool.Env["GOWORK"] != "off"
	if file := tool.Env["GOMOD"]; file != os.DevNull && !inWorkspace {
		everything = filepath.Join(filepath.Dir(file), "...")
	}
	listing, err := tool.List(ctx, append([]string{everything}, patterns...), cache.Open(""))
	if err != nil {
		return err
	}
	listing.Keep()
	source := NewSource(listing.Packages)
	var faults []error
	for _, model := range models {
		for _, row := range model.Rows {
			if err := source.Check(row); err != nil {
				faults = append(faults, yamlfile.InFile(model.File, &yamlfile.Error{Line: row.Line, Cause: err}))
			}
		}
	}
	return errors.Join(faults...)
}

// Source is some packages, perhaps in several versions. Each is parsed when a row first names it.
type Source struct {
	packages []*golist.Package
	names    map[*golist.Package]map[string]int
}

// NewSource returns the Source of the packages.
func NewSource(packages []*golist.Package) *Source {
	return &Source{packages, map[*golist.Package]map[string]int{}}
}

// Check returns an error unless each name of the row is declared in one of the row's packages, with enough arguments.
func (s *Source) Check(row library.Row) error {
	declared, err := s.Declared(row)
	if err != nil {
		return err
	}
	if len(declared) == 0 {
		return fmt.Errorf("the row names nothing: the module does not import %s", strings.Join(row.Packages, " or "))
	}
	for _, name := range row.Names {
		single := library.Row{Packages: row.Packages, Names: []string{name}}
		found, most := "", 0
		for qualified, arguments := range declared {
			if !single.Matches(qualified) {
				continue
			}
			if arguments == NotFunc {
				arguments = row.Call.Takes // var NewManager = manager.New
			}
			if found == "" || arguments > most {
				found, most = qualified, arguments
			}
		}
		switch {
		case found == "":
			return missing(row, name, declared)
		case most < row.Call.Takes:
			return fmt.Errorf("the row needs argument %d of %s, which has only %d; they count from 0, the receiver first",
				row.Call.Takes-1, name, most)
		}
	}
	return nil
}

// Declared returns what the row's packages declare, as Names does.
// Of several versions, the one with most arguments counts.
func (s *Source) Declared(row library.Row) (map[string]int, error) {
	declared := map[string]int{}
	for _, pkg := range s.packages {
		if !row.Covers(pkg.ImportPath) {
			continue
		}
		if s.names[pkg] == nil {
			names, err := Names(pkg.ImportPath, pkg.Files())
			if err != nil {
				return nil, err
			}
			s.names[pkg] = names
		}
		for name, arguments := range s.names[pkg] {
			if known, ok := declared[name]; !ok || arguments > known {
				declared[name] = arguments
			}
		}
	}
	return declared, nil
}

func missing(row library.Row, name string, declared map[string]int) error {
	var members []string
	for _, qualified := range slices.Sorted(maps.Keys(declared)) {
		_, member, _ := strings.Cut(qualified[strings.LastIndexByte(qualified, '/')+1:], ".")
		members = append(members, member)
	}
	err := fmt.Errorf("the row names nothing: %s has no %s", strings.Join(row.Packages, " or "), name)
	// A method goes by the type that declares it, not by one that embeds that.
	method := name[strings.LastIndexByte(name, '.')+1:]
	closest, ok := suggest.Closest(name, members)
	isSameMethod := func(member string) bool { return strings.HasSuffix(member, "."+method) }
	if at := slices.IndexFunc(members, isSameMethod); !ok && at >= 0 {
		closest, ok = members[at], true
	}
	if ok {
		return fmt.Errorf("%w; did you mean %q?", err, closest)
	}
	return err
}
