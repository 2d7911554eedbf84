package mapview

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/opvet/opvet/internal/support/terminal"
)

// mostNotes keeps a box of blind spots readable; the text and JSON forms have them all.
const mostNotes = 5

// Mermaid writes a flowchart: what a controller watches and reads on its left, what it writes on its right.
func (m *Map) Mermaid(w io.Writer) error {
	c := &chart{out: []byte("flowchart LR\n")}
	for _, unit := range m.Binaries {
		c.unit("binary", unit)
	}
	for _, unit := range m.Libraries {
		c.unit("library", unit)
	}
	for _, r := range m.Unlinked {
		c.node("(", ")", "unresolved", r.shortName(), "belongs to no controller found")
	}
	if c.ids == 0 {
		c.node("[", "]", "unresolved", "no controllers recognised")
	}
	c.line("classDef controller fill:#dbeafe,stroke:#1d4ed8,color:#000")
	c.line("classDef kind fill:#f8fafc,stroke:#64748b,color:#000")
	c.line("classDef unwatched fill:#fee2e2,stroke:#dc2626,stroke-width:2px,color:#000")
	c.line("classDef unresolved fill:#fef9c3,stroke:#a16207,stroke-dasharray:4,color:#000")
	if len(c.unwatchedEdges) > 0 {
		c.line("linkStyle %s stroke:#dc2626,stroke-width:2px", strings.Join(c.unwatchedEdges, ","))
	}
	_, err := w.Write(c.out)
	return err
}

type chart struct {
	out            []byte
	indent         string
	ids, edges     int
	unwatchedEdges []string
}

func (c *chart) line(format string, args ...any) {
	c.out = fmt.Appendf(c.out, "  "+c.indent+format+"\n", args...)
}

// id never uses the operator's own names, which may be Mermaid keywords.
func (c *chart) id() string {
	c.ids++
	return "n" + strconv.Itoa(c.ids)
}

func (c *chart) node(opening, closing, class string, lines ...string) string {
	id := c.id()
	c.line("%s%s%s%s:::%s", id, opening, label(lines...), closing, class)
	return id
}

func (c *chart) edge(from, arrow, to string, lines ...string) {
	if len(lines) > 0 {
		arrow += "|" + label(lines...) + "|"
	}
	c.line("%s %s %s", from, arrow, to)
	c.edges++
}

func (c *chart) unit(sort string, unit Unit) {
	if len(unit.Controllers)+len(unit.Unresolved) == 0 {
		return
	}
	id := c.id()
	c.line("subgraph %s[%s]", id, label(sort+" "+unit.Package))
	c.indent = "  "
	c.line("direction LR")
	for _, controller := range unit.Controllers {
		c.controller(controller)
	}
	if len(unit.Unresolved) > 0 {
		c.notes(unit.Unresolved)
	}
	c.indent = ""
	c.line("end")
	c.line("style %s fill:none,stroke:#94a3b8", id)
}

// controller gives each controller its own kinds: shared ones tangle the chart of any real operator.
func (c *chart) controller(controller Controller) {
	title := []string{controller.Name}
	for _, r := range controller.Reconcilers[min(1, len(controller.Reconcilers)):] {
		title = append(title, "wraps "+r.shortName())
	}
	for _, timer := range controller.Timers {
		title = append(title, "runs "+timer.Message)
	}
	for _, requeue := range controller.Requeues {
		if line := "requeues " + requeue.Message; !slices.Contains(title, line) {
			title = append(title, line)
		}
	}
	id := c.node("(", ")", "controller", title...)

	for _, in := range controller.inputs() {
		switch {
		case in.watched:
			c.edge(c.kind("kind", in.kind), "-->", id, in.lines...)
		case in.unwatched:
			c.unwatchedEdges = append(c.unwatchedEdges, strconv.Itoa(c.edges))
			c.edge(c.kind("unwatched", in.kind), "-.->", id, in.lines...)
		default:
			c.edge(c.kind("kind", in.kind), "-.->", id, in.lines...)
		}
	}
	for _, write := range controller.Writes {
		c.edge(id, "==>", c.kind("kind", kindLabel(write.Kind, write.Form)), joinKnown(", ", write.Verbs...))
	}
	if len(controller.Unresolved) > 0 {
		c.edge(id, "-.-", c.notes(controller.Unresolved))
	}
}

// kind puts the API group on a second line.
func (c *chart) kind(class, name string) string {
	return c.node("[", "]", class, strings.SplitN(name, ".", 2)...)
}

func (c *chart) notes(notes []Note) string {
	lines := []string{"unresolved"}
	for _, n := range notes[:min(len(notes), mostNotes)] {
		lines = append(lines, joinKnown(": ", where(n.Location), n.Message))
	}
	if len(notes) > mostNotes {
		lines = append(lines, fmt.Sprintf("and %d more", len(notes)-mostNotes))
	}
	return c.node("[", "]", "unresolved", lines...)
}

// input is all the watches and reads of one kind, which share an arrow.
type input struct {
	kind               string
	lines              []string
	watched, unwatched bool
}

func (c Controller) inputs() []*input {
	var inputs []*input
	find := func(kind string) *input {
		i := slices.IndexFunc(inputs, func(in *input) bool { return in.kind == kind })
		if i < 0 {
			i, inputs = len(inputs), append(inputs, &input{kind: kind})
		}
		return inputs[i]
	}
	for _, w := range c.Watches {
		in := find(w.kindLabel())
		in.lines, in.watched = append(in.lines, w.Role), true
		if w.Predicate != "" {
			in.lines = append(in.lines, "if "+w.Predicate)
		}
	}
	for _, read := range c.Reads {
		in := find(kindLabel(read.Kind, read.Form))
		in.lines = append(in.lines, joinKnown(", ", joinKnown(" ", read.clientLabel(), "read"), c.unwatched(read)))
		in.unwatched = c.unwatched(read) != ""
	}
	return inputs
}

// label quotes lines of text. Whatever Mermaid, HTML or Markdown might act on becomes an entity code.
func label(lines ...string) string {
	escaped := each(lines, func(line string) string {
		var out []byte
		for _, r := range terminal.Escape(line) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,/()-", r) {
				out = append(out, string(r)...)
			} else {
				out = fmt.Appendf(out, "#%d;", r)
			}
		}
		return string(out)
	})
	if text := joinKnown("<br>", escaped...); text != "" {
		return `"` + text + `"`
	}
	return `" "` // Mermaid refuses an empty label
}
