// Package copies asks where a reconcile keeps copies of what it has read.
package copies

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Copy is something that Reconcile has read, in memory that outlives it.
type Copy struct {
	Kind kinds.Kind
	// Reader is other code that relies on the copy.
	Read, Store, Reader code.Step
	// PerObject is set when it is one entry of a list, or of a map whose key varies.
	PerObject bool

	place flow.Place
}

// maxUses bounds how many uses of what a reconcile reads are followed. A copy is made near the read.
const maxUses = 20000

// Of lists the copies that a tree of the controller makes of kinds that it watches.
func (m *Questions) Of(c *controllers.Controller, tree *code.Tree) (copies []Copy) {
	var objects []code.Step
	reads := map[code.Step]Copy{}
	for read := range code.Sites([]*code.Tree{tree}, library.Request) {
		if verb := read.Library().Verb; verb != "get" && verb != "list" || !read.Frame.Blocks(tree.Top) {
			continue
		}
		if kind, ok := m.Requests.KindsOf(read).One(); ok && len(c.WatchesOf(kind)) > 0 {
			for _, object := range m.Requests.ObjectsRead(read) {
				objects, reads[object] = append(objects, object), Copy{Kind: kind, Read: read}
			}
		}
	}
	for _, use := range m.Follow(flow.Spread{Limit: maxUses, AnyComparison: true, Passes: passesContent}, objects...) {
		isStored := use.Place != (flow.Place{}) && use.At.Frame.Within(tree.Top)
		if !isStored || isIdentity(use) || !m.outlives(use, tree.Top) {
			continue
		}
		first := use
		for first.From != nil {
			first = first.From
		}
		found := reads[first.At]
		found.Store, found.PerObject, found.place = use.At, isCollected(use), use.Place
		if found.Reader = m.otherReader(use, tree.Top.Func); found.Reader.Valid() {
			copies = append(copies, found)
		}
	}
	return copies
}

func passesContent(call flow.Ref) bool {
	switch call.Role() {
	case library.DeepCopy, library.Getter, library.PointerTo, library.PassThrough:
		return true
	case library.None:
		results := call.Instr().Type.Results()
		return call.Instr().Op == summary.Call && len(results) > 0 && !results[0].Abstract()
	}
	return false
}

// isIdentity reports whether all that is stored of the object is which one it is.
func isIdentity(store *flow.Use) bool {
	if in := store.At.Instr(); in.Op == summary.MapUpdate && store.From.At != store.At.Arg(2) {
		return true
	}
	for use := store; use != nil; use = use.From {
		if library.NamesObject(use.At.Instr(), use.At.Library()) {
			return true
		}
	}
	return false
}

// isCollected reports whether the value goes into a list or under a key that varies.
func isCollected(store *flow.Use) bool {
	in := store.At.Instr()
	if in.Op == summary.MapUpdate || in.IsCall() && len(in.Args) > 2 {
		return store.At.Arg(1).Instr().Op != summary.Const
	}
	return store.Holder.Instr().Op == summary.IndexAddr || store.From.At.Instr().Op == summary.Builtin
}

// outlives reports whether a store goes to a global, or into something that was there before top ran.
func (m *Questions) outlives(store *flow.Use, top *flow.Frame) bool {
	if store.Place.Owner == "" {
		return true
	}
	holder := store.Holder
	for holder.Instr().Owner != store.Place.Owner {
		if op := holder.Instr().Op; op == summary.Param && holder.Frame.Args[holder.Index].Valid() {
			holder = holder.Frame.Args[holder.Index].Ref
		} else if len(holder.Instr().Args) > 0 {
			holder = holder.Arg(0)
		} else {
			return false
		}
	}
	origins := m.Origins(holder.Arg(0).Whole())
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o flow.Origin) bool {
		isMade := o.Op() != summary.Param && o.Op() != summary.Global
		return isMade && (o.Frame.Within(top) || m.runBy(top.Func)[o.Frame.Func])
	})
}

func (m *Questions) runBy(f *program.Func) map[*program.Func]bool {
	type key struct{ *program.Func }
	return code.Memo(m.Code, key{f}, func() map[*program.Func]bool { return m.Reachable(f) })
}

// otherReader returns a read of the stored value in code that is no part of the controller, if there is one.
func (m *Questions) otherReader(store *flow.Use, reconcile *program.Func) flow.Ref {
	for _, at := range m.Mentioned(store.Place) {
		if f := at.Frame.Func; m.runBy(reconcile)[f] || f == store.At.Frame.Func || f.IsInit() || handlesEvents(f) {
			continue
		}
		for _, user := range code.Users(at) {
			if !isStore(user, at) {
				return user
			}
		}
	}
	return flow.Ref{}
}

// handlesEvents reports whether a function literal looks like a predicate or a map function.
func handlesEvents(f *program.Func) bool {
	return f.IsLiteral() && slices.ContainsFunc(f.Instrs[:f.Params], func(parameter summary.Instr) bool {
		return parameter.Type.Is(summary.Object) || library.EventOf(parameter.Type) != ""
	})
}

func isStore(user, address flow.Ref) bool {
	in := user.Instr()
	if in.Op == summary.Load {
		return slices.ContainsFunc(code.Users(user), func(next flow.Ref) bool {
			return next.Instr().Op == summary.MapUpdate
		})
	}
	return (in.Op == summary.Store || library.Holds(in.Name)) && user.Arg(0) == address
}

// IsForAnotherController reports whether a reconcile other than the one that keeps a copy relies on it.
func (m *Questions) IsForAnotherController(kept Copy) bool {
	return slices.ContainsFunc(m.Controllers.All(), func(c *controllers.Controller) bool {
		return slices.ContainsFunc(c.Trees, func(tree *code.Tree) bool {
			return m.runBy(tree.Top.Func)[kept.Reader.Frame.Func]
		})
	})
}

// IsRefreshedByTimer reports whether code that runs by the clock also stores to the copy's place.
func (m *Questions) IsRefreshedByTimer(kept Copy) bool {
	return slices.ContainsFunc(m.Mentioned(kept.place), func(at code.Step) bool {
		stores := slices.ContainsFunc(code.Users(at), func(user code.Step) bool { return isStore(user, at) })
		return m.OnTimers()[at.Frame.Func] && (stores || at.Frame.Func == kept.Store.Frame.Func)
	})
}
