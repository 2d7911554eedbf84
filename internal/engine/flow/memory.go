package flow

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// maxMapUpdates is how many updates of one map type are worth telling apart. Types with more are
// common ones, such as labels, and only the updates near the map count.
const maxMapUpdates = 60

// field follows a field's value: into the struct, and to what other functions store in that field.
func (t *tracer) field(at Ref, rest Path, via *hop) {
	field := summary.Field{Owner: at.Instr().Owner, Name: at.Instr().Name}
	t.trace(at.Arg(0), rest.after(Step{Field: field}), via)
	if field.Owner == "" || t.IsAPIType(field.Owner) {
		return
	}
	for _, site := range t.RemoteStores(field) {
		if site.Func == at.Frame.Func || !t.local && !t.isOption(site) {
			store := t.near(at.Frame, site)
			t.trace(store.Arg(1), rest, &hop{store, via})
		}
	}
}

// isOption reports whether a store is that of a functional option, which changes only the structs
// that it is applied to: func WithX(x X) Option { return func(r *Reconciler) { r.x = x } }
func (fl *Flow) isOption(store program.Site) bool {
	f := store.Func
	if !f.IsLiteral() || f.Params != 1 || f.Base(store.Instr().Args[0]) != 0 {
		return false
	}
	return slices.ContainsFunc(fl.Mentions(f), func(made program.Site) bool {
		exits := made.Func.Returns()
		return len(exits) == 1 && slices.ContainsFunc(made.Func.Instrs[exits[0]].Args, func(result int) bool {
			return made.Func.Instrs[result].Type.Class == summary.Signature
		})
	})
}

// applied follows what the options among a call's callees store in a struct that it is given.
func (t *tracer) applied(call, address Ref, path Path, via *hop) (found bool) {
	// r.external.Connector = c
	rest := path
	for !rest.Empty() && !slices.ContainsFunc(t.RemoteStores(rest.first().Field), t.isOption) {
		rest = rest.rest()
	}
	if rest.Empty() {
		return false
	}
	for _, frame := range t.Callees(call).Frames {
		if input := slices.Index(frame.Args, address.Whole()); input >= 0 && t.MayWrite(frame.Func, input) {
			found = t.stores(frame.At(input), path, via) || found
		}
	}
	return found
}

// anyInstance follows a field of a first-party struct that could be any of its type.
func (t *tracer) anyInstance(from *Frame, path Path, via *hop) bool {
	if path.first() == Deref {
		path = path.rest()
	}
	field := path.first().Field
	if t.Home(field.Owner) == nil || t.IsAPIType(field.Owner) {
		return false
	}
	sites := slices.Concat(t.Initialisers(field), t.RemoteStores(field))
	for _, site := range sites {
		if at := t.near(from, site); at.Instr().Op == summary.Store {
			t.trace(at.Arg(1), path.rest(), &hop{at, via})
		} else {
			t.composite(at, path, &hop{at, via})
		}
	}
	return len(sites) > 0
}

// contents follows what is stored in a variable, map or slice. It reports whether that is all.
func (t *tracer) contents(at Ref, path Path, via *hop) bool {
	in := at.Instr()
	switch {
	case in.Op == summary.Global:
		if t.Home(in.Name) == nil {
			return false
		}
		stored := false
		for _, site := range t.GlobalUses(in.Name) {
			stored = t.stores(t.near(at.Frame, site), path.rest(), via) || stored
		}
		return stored
	case in.Op == summary.Alloc:
		// An API object is also filled by the calls that it is passed to.
		return t.stores(at, path.rest(), via) && !in.Type.Is(summary.Object|summary.ObjectList)
	case in.Type.Class == summary.Map:
		return t.entries(at, path, via)
	}
	return t.stores(at, path, via)
}

// stores follows the values that are stored at, or under, an address.
func (t *tracer) stores(address Ref, path Path, via *hop) (found bool) {
	for _, index := range address.Frame.Func.Uses(address.Index) {
		use := address.Frame.At(index)
		in := use.Instr()
		switch {
		case !use.IsLive():
		case in.IsCall():
			found = t.applied(use, address, path, via) || found
		case in.Op != summary.Closure && in.Args[0] != address.Index:
		case in.Op == summary.Store:
			t.trace(use.Arg(1), path, &hop{use, via})
			found = true
		case in.Op == summary.FieldAddr && in.Name == path.first().Name, in.Op == summary.IndexAddr && path.first() == Elem:
			found = t.stores(use, path.rest(), via) || found
		case in.Op == summary.Convert:
			found = t.stores(use, path, via) || found
		case in.Op == summary.Load && in.Type.Class == summary.Pointer && path.first() == Deref:
			t.stores(use, path.rest(), via)
		case in.Op == summary.Closure:
			if function := use.Frame.Func.Callee(index); function != nil {
				input := function.Params + slices.Index(in.Args, address.Index)
				if t.MayWrite(function, input) {
					inner := t.enter(use, target{function: function, literal: use}, Handed, nil)
					found = inner != nil && t.stores(inner.At(input), path, via) || found
				}
			}
		}
	}
	return found
}

func (t *tracer) entries(made Ref, path Path, via *hop) bool {
	if path.first() != Key && path.first() != Elem {
		return false
	}
	updates := t.updatesOf(made.Site())
	for _, site := range updates {
		switch update := t.near(made.Frame, site); {
		case !update.IsLive():
		case update.Role() == library.MutateArg:
			t.trace(update.Arg(1), path, &hop{update, via})
		case path.first() == Key:
			t.trace(update.Arg(1), path.rest(), &hop{update, via})
		default:
			t.trace(update.Arg(2), path.rest(), &hop{update, via})
		}
	}
	return len(updates) > 0
}

// updatesOf lists the updates that may reach the map that an instruction makes.
func (fl *Flow) updatesOf(made program.Site) []program.Site {
	updates, ok := fl.mapUpdates[made]
	if ok {
		return updates
	}
	fl.mapUpdates[made] = nil
	candidates := fl.MapUpdates(made.Instr().Type)
	for _, site := range candidates {
		operand := fl.Root(site.Func).At(site.Index).Arg(0)
		switch {
		case operand.Site() == made:
		case operand.Instr().Op == summary.Make, site.Func != made.Func && len(candidates) > maxMapUpdates:
			continue
		case !slices.ContainsFunc(fl.Origins(operand.Whole()), func(o Origin) bool { return o.Site() == made }):
			continue
		}
		updates = append(updates, site)
	}
	fl.mapUpdates[made] = updates
	return updates
}
