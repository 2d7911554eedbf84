// Package ordering asks where an order that changes from one run to the next ends up in an object.
package ordering

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Source is a place that yields things in no fixed order.
type Source struct {
	At code.Step
	// IsList tells a cached List from a map.
	IsList bool
}

// HasOrderedKeys reports whether the source is a loop over a map with strings for keys, which the loop leaves as it is.
func (s Source) HasOrderedKeys() bool {
	if s.At.Instr().Op != summary.Range || !strings.HasPrefix(s.At.Arg(0).Instr().Type.Name, "map[string]") {
		return false
	}
	ranged := parts.Local(s.At.Arg(0))
	for at := range parts.Instructions(s.At.Frame) {
		changes := at.Instr().Op == summary.MapUpdate || at.Instr().Op == summary.Builtin && at.Instr().Name == "delete"
		if changes && parts.Local(at.Arg(0)) == ranged && s.At.Frame.Func.Precedes(s.At.Index, at.Index) {
			return false
		}
	}
	return true
}

// Arrival is a field of an object that takes its order from a Source.
type Arrival struct {
	At   code.Step
	Kind kinds.Kind
	Path string

	// step puts the order there.
	step code.Step
}

// Sources lists the places in a controller's code that go through a map or list from a cache.
func (m *Questions) Sources(c *controllers.Controller) (sources []Source) {
	reached := m.reachedBy(c)
	for _, pkg := range m.Packages {
		for _, function := range pkg.Funcs {
			if reached[function] {
				sources = append(sources, m.mapSources(function)...)
			}
		}
	}
	listed := map[code.Site]bool{}
	for at := range code.Sites(c.Trees, library.Request) {
		if at.Library().Verb != "list" || listed[at.Site()] {
			continue
		}
		listed[at.Site()] = true
		if kind, ok := m.Requests.KindsOf(at).One(); ok && m.Managers.ReadSource(at, kind) == requests.Cached {
			sources = append(sources, Source{m.RootRef(at.Site()), true})
		}
	}
	return sources
}

func (m *Questions) reachedBy(c *controllers.Controller) map[*program.Func]bool {
	type key struct{ *controllers.Controller }
	return code.Memo(m.Code, key{c}, func() map[*program.Func]bool {
		covered := map[*program.Func]bool{}
		code.Cover(covered, c.Trees...)
		var roots []*program.Func
		for function := range covered {
			roots = append(roots, function)
		}
		return m.Reachable(roots...)
	})
}

func (m *Questions) mapSources(function *program.Func) []Source {
	return code.Memo(m.Code, struct{ sourcesIn *program.Func }{function}, func() (sources []Source) {
		for i := range function.Instrs {
			in := &function.Instrs[i]
			overMap := in.Op == summary.Range && function.Instrs[in.Args[0]].Type.Class == summary.Map
			if overMap || in.Op == summary.Call && library.OrderOf(in.Name) == library.Unordered {
				sources = append(sources, Source{At: m.Root(function).At(i)})
			}
		}
		return sources
	})
}

// Arrivals lists the fields of objects that take their order from a source. There are none if the
// program sorts what comes from it, anywhere on the way, or if a new order causes no write.
func (m *Questions) Arrivals(c *controllers.Controller, source Source) []Arrival {
	all := code.Memo(m.Code, source, func() []Arrival {
		t := &trail{Questions: m, seen: map[seenKey]bool{}}
		t.start(source.At)
		for len(t.work) > 0 && !t.sorted {
			next := t.work[0]
			t.work = t.work[1:]
			t.follow(next)
		}
		if t.sorted || t.causesNoWrite() {
			return nil
		}
		return t.arrivals
	})
	return slices.DeleteFunc(slices.Clone(all), func(a Arrival) bool { return !m.reachedBy(c)[a.At.Frame.Func] })
}

// Rewrites asks whether a controller writes objects of the kind that exist already.
func (m *Questions) Rewrites(c *controllers.Controller, arrival Arrival) question.Answer {
	for at := range code.Sites(c.Trees, library.Request, library.CreateOrUpdate) {
		if verb := at.Library().Verb; verb != "update" && verb != "patch" {
			continue
		}
		written := m.Requests.KindsOf(at)
		if at.Library().Status && !arrival.InStatus() {
			continue
		}
		if written.Has(arrival.Kind) || written.Open && !at.Library().Status {
			return question.Yes(at)
		}
	}
	return question.No
}

// InStatus reports whether the field lies in the object's status.
func (a Arrival) InStatus() bool { return parts.Part{Path: "." + a.Path}.InStatus() }

// IsFixedOnceCreated reports whether the API server refuses to change the field.
func (a Arrival) IsFixedOnceCreated() bool {
	_, inSpec := parts.CutPath("."+a.Path, "."+library.SpecField)
	return inSpec && a.Kind.IsBuiltIn() && kubernetes.RunsOnce(a.Kind.Name)
}
