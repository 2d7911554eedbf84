package audit

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/support/terminal"
)

const keptNote = "uncertain: kept because it could not be ruled out"

// Text writes a table for each binary.
func (r *Report) Text(w io.Writer, style terminal.Style) error {
	var out bytes.Buffer
	for i, binary := range r.Binaries {
		if i > 0 {
			out.WriteString("\n")
		}
		fmt.Fprintln(&out, style.Bold(terminal.Escape(binary.Package)))
		if !binary.Compared {
			fmt.Fprintln(&out, "  No markers or roles were found for it.")
		}
		table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, "  STATE\tRESOURCE\tVERBS\tPLACE\tWHY")
		for _, line := range r.Lines(binary.Package) {
			cells := []string{line.State, line.Name(), line.Verb, line.String(), line.Reason}
			for i := range cells {
				cells[i] = terminal.Escape(cells[i])
			}
			_, _ = fmt.Fprintf(table, "  %s\n", strings.Join(cells, "\t"))
		}
		_ = table.Flush() // a Buffer does not fail
		for _, row := range joinVerbs(binary.Package, r.Wildcards) {
			wildcard := fmt.Sprintf("%s on %s at %s", row.Verb, row.Name(), row.Location)
			fmt.Fprintf(&out, "\n  In place of %s:\n", terminal.Escape(wildcard))
			for _, rule := range merged(row.Replacement) {
				fmt.Fprintf(&out, "    %s\n", terminal.Escape(rule.Marker()))
			}
		}
	}
	_, err := w.Write(trailingSpace.ReplaceAll(out.Bytes(), nil))
	return err
}

var trailingSpace = regexp.MustCompile(`(?m) +$`)

// Line is the rows of one list that differ only in their verb.
type Line struct {
	State string
	Row
}

// Lines returns the table of a binary, with what is wrong first.
func (r *Report) Lines(binary string) (lines []Line) {
	for _, list := range []struct {
		state string
		rows  []Row
	}{
		{"missing", r.Missing}, {"stale", r.Stale}, {"unused", r.Unused},
		{"wildcard", r.Wildcards}, {"uncertain", r.Uncertain}, {"needed", r.Needed},
	} {
		for _, row := range joinVerbs(binary, list.rows) {
			lines = append(lines, Line{list.state, row})
		}
	}
	return lines
}

// Name is the row's resource with its group, or its URL.
func (r Row) Name() string {
	if strings.HasPrefix(r.Resource, "/") {
		return r.Resource
	}
	return rbac.ParseResource(r.Group, r.Resource).String()
}

// joinVerbs makes one of a binary's rows that differ only in their verb.
func joinVerbs(binary string, rows []Row) (joined []Row) {
	for _, row := range rows {
		if row.Binary != binary {
			continue
		}
		at := slices.IndexFunc(joined, func(other Row) bool {
			return other.Name() == row.Name() && other.Location == row.Location && other.Reason == row.Reason
		})
		if at < 0 {
			joined = append(joined, row)
			continue
		}
		joined[at].Verb = strings.Join(rbac.SortVerbs(append(strings.Split(joined[at].Verb, ","), row.Verb)), ",")
		joined[at].Replacement = slices.Concat(joined[at].Replacement, row.Replacement)
	}
	return joined
}

// Markers writes the markers that generate each binary's least roles.
func (r *Report) Markers(w io.Writer) error {
	var blocks []string
	for _, binary := range r.Binaries {
		var certain, uncertain string
		for _, rule := range binary.Rules {
			if line := terminal.Escape(rule.Marker()) + "\n"; rule.Uncertain {
				uncertain += line
			} else {
				certain += line
			}
		}
		if uncertain != "" {
			uncertain = "// The rest is " + keptNote + ".\n" + uncertain
		}
		blocks = append(blocks, "// "+terminal.Escape(binary.Package)+"\n"+certain+uncertain)
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// YAML writes each binary's least ClusterRole, and its Role for each namespace.
func (r *Report) YAML(w io.Writer) error {
	type metadata struct {
		Name      string
		Namespace string `yaml:",omitempty"`
	}
	type role struct {
		APIVersion string `yaml:"apiVersion"`
		Kind       string
		Metadata   metadata
		Rules      []*yaml.Node
	}
	var out bytes.Buffer
	for _, binary := range r.Binaries {
		var roles []role
		for _, rule := range binary.Rules {
			if len(roles) == 0 || roles[len(roles)-1].Metadata.Namespace != rule.Namespace {
				kind := "Role"
				if rule.Namespace == "" {
					kind = "ClusterRole"
				}
				roles = append(roles, role{rbac.Group + "/v1", kind, metadata{r.roleName(binary), rule.Namespace}, nil})
			}
			node := &yaml.Node{}
			if err := node.Encode(rule); err != nil {
				return err
			}
			if rule.Uncertain {
				node.HeadComment = keptNote
			}
			roles[len(roles)-1].Rules = append(roles[len(roles)-1].Rules, node)
		}
		for _, role := range roles {
			fmt.Fprintf(&out, "---\n# %s\n", terminal.Escape(binary.Package))
			encoder := yaml.NewEncoder(&out)
			encoder.SetIndent(2)
			if err := encoder.Encode(role); err != nil {
				return err
			}
		}
	}
	_, err := w.Write(out.Bytes())
	return err
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// roleName is kubebuilder's for the only binary. Several are named by as much of their paths as tells them apart.
func (r *Report) roleName(binary Binary) string {
	if len(r.Binaries) == 1 {
		return "manager-role"
	}
	name := path.Base(binary.Package)
	isNamesake := func(b Binary) bool { return b.Package != binary.Package && path.Base(b.Package) == name }
	if slices.ContainsFunc(r.Binaries, isNamesake) {
		name = binary.Package
	}
	return notInName.ReplaceAllString(strings.ToLower(name), "-") + "-role"
}
