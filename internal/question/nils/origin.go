package nils

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// transfer is the way by which a part got its value.
type transfer struct {
	// point is where the part is asked about, and at where it got the value.
	point, at flow.Ref
	part      parts.Part
	via       []flow.Ref
}

// assigned says what is known of a part once the value around it, at the distance rest, has been put there.
func (m *Questions) assigned(t transfer, value flow.Ref, rest string, use reliance) state {
	for value.Instr().Op == summary.Composite && rest != "" {
		name, _, _ := strings.Cut(rest[1:], ".")
		at := slices.Index(value.Instr().Fields, name)
		switch {
		case value.Instr().Fields == nil && len(value.Args()) == 1: // append(list, item)
			at = 0
		case value.Instr().Fields == nil:
			return safe
		case at < 0:
			return m.built(t.at, t.part, use)
		}
		t.via = append(slices.Clip(t.via), value)
		value, rest = value.Arg(at), rest[1+len(name):]
	}
	s := m.taken(t, value, rest, use)
	// service := &corev1.Service{ObjectMeta: metadataFor(widget)}
	if s.source == Built && !s.object.Instr().Type.Is(summary.Object) && t.part.Root.Instr().Type.Is(summary.Object) {
		s.object, s.path = t.part.Root, t.part.Path
	}
	return s
}

// taken says what is known of a part that has been taken from a value, or from what lies at rest in that.
func (m *Questions) taken(t transfer, value flow.Ref, rest string, use reliance) state {
	var field summary.Field
	if rest == "" {
		n, ok := m.needOn(value)
		if !ok || use.Use == Owning {
			return safe
		}
		field, use.field = n.field, n.field
	}
	original := parts.Local(value).Join(rest)
	// The two may share the part, or be tested in each other's place.
	if _, isSafe := m.lastFill(t.point, original, use, t.via); isSafe {
		return safe
	}
	s := m.before(t.at, original, use, t.via...)
	s.field = cmp.Or(s.field, field)
	return s
}

func (m *Questions) built(at flow.Ref, part parts.Part, use reliance) state {
	t := part.Root.Instr().Type
	if !t.Is(summary.Object) && (use.Use != MapWrite || !m.IsAPIType(t.Named)) {
		return safe
	}
	return state{source: Built, from: at, object: part.Root, path: part.Path}
}

// isDecoding reports whether a mention fills an object from an admission request.
func isDecoding(mn mention) bool {
	return mn.part.Path == "" && mn.at.Instr().IsCall() && library.Has(mn.at.Instr().Name, library.Delivery)
}

// initially says what is known of a part when its root has just been made.
func (m *Questions) initially(point flow.Ref, part parts.Part, use reliance, via []flow.Ref) state {
	root, member := part.Root, 0
	if root.Instr().Op == summary.Extract {
		root, member = root.Arg(0), int(root.Instr().Int)
	}
	t := transfer{point, root, part, append(slices.Clip(via), root)}
	switch in, call := root.Instr(), root.Library(); {
	case in.Op == summary.Param, in.Op == summary.Free:
		return state{input: part}
	case in.Op == summary.Alloc:
		if at := slices.IndexFunc(m.mentionsOf(root), isDecoding); at >= 0 {
			return state{source: Delivered, from: m.mentionsOf(root)[at].at, object: root, path: part.Path}
		}
		return m.built(root, part, use)
	case in.Op == summary.Composite && part.Path != "":
		return m.assigned(t, root, part.Path, use)
	case in.Op == summary.Next && member == 2: // for _, member := range widget.Spec.Members
		return m.taken(t, root.Arg(0).Arg(0), parts.Element+part.Path, use)
	case in.Op == summary.Phi && in.Type.Is(summary.Object):
		// var old *v1.Widget; if isUpdate { old = ... }
		if others := slices.DeleteFunc(root.Args(), parts.IsConstant); len(others) == 1 && root.Loops() == nil {
			if s := m.before(root, parts.Local(others[0]).Select(part.Path), use); s.source == Delivered {
				return s
			}
		}
	case in.Op == summary.Phi && in.Type.Class == summary.Map && part.Path == "":
		return m.chosen(t, use)
	case library.Detail(in.Name, library.Shares) == "itself" && member == 0, // accessor, err := meta.Accessor(obj)
		call.Role == library.DeepCopy, library.Has(in.Name, library.Dereferences) && part.Path != "":
		return m.taken(t, root.Arg(0), part.Path, use)
	case in.Op == summary.Phi && in.Type.Class == summary.Slice, in.Op == summary.Builtin && in.Name == "append":
		return m.gathered(root, part.Path, use)
	case call.Role == library.Request && call.Verb == "get":
		return state{source: Read, from: root, object: part.Root, path: part.Path}
	case call.Role == library.Request && call.Verb == "list":
		return state{source: Listed, from: root, object: part.Root, path: part.Path}
	case in.IsCall():
		if callees := m.calleesOf(root); len(callees) == 1 {
			return m.result(t, callees[0], member, use)
		}
	}
	return safe
}

// chosen says what is known of a map that is one of several:
//
//	labels := map[string]string{}
//	if spec.Service != nil { labels = spec.Service.Labels }
func (m *Questions) chosen(t transfer, use reliance) state {
	phi := t.at
	function, block := phi.Frame.Func, int(phi.Instr().Block)
	if _, isLoop := function.Graph().LoopAt(block); isLoop {
		return safe
	}
	for i, pred := range function.Blocks[block].Preds {
		way := m.whileNil(parts.Local(phi.Arg(i)), flow.Ref{}, use.Use)
		if end := way.endOf(pred); way.passes(pred, block) && way.decision(end) != unsure {
			if s := m.taken(transfer{end, end, t.part, t.via}, phi.Arg(i), "", use); !s.safe {
				return s
			}
		}
	}
	return safe
}

// result says what is known of a part of what a call returns.
func (m *Questions) result(t transfer, callee *program.Func, member int, use reliance) state {
	s := m.returned(callee, member, t.part.Path, use)
	if s.input.Root.Valid() { // scope := newScope(widget)
		arg, ok := parts.Operand(t.at, s.input.Root.Index, callee)
		if !ok || s.input.Root.Instr().Op != summary.Param {
			return safe
		}
		use.field = cmp.Or(s.field, use.field)
		outer := m.assigned(t, arg, s.input.Path, use)
		outer.field = cmp.Or(outer.field, s.field)
		return outer
	}
	if s.source == Read && s.path == t.part.Path && !t.part.Root.Instr().Type.Abstract() {
		s.object = t.part.Root // a generic helper does not tell the kind
	}
	// A helper that gets an object in some way, and knows nothing of the field.
	isFetched := t.part.Root.Instr().Type.Is(summary.Object) && m.onlyFetches(callee)
	if s.safe && isFetched && use.Use == Dereference && !m.mayLookAt(callee, use.field.Name) {
		return state{source: Read, from: t.at, object: t.part.Root, path: t.part.Path}
	}
	return s
}

// gathered says what is known of a part of the elements of a slice that a function appends to.
func (m *Questions) gathered(slice flow.Ref, path string, use reliance) state {
	return m.remembered(effectKey{slice.Frame.Func, slice.Index, path, use}, func() state {
		found, seen := safe, map[flow.Ref]bool{}
		for work := []flow.Ref{slice}; len(work) > 0; work = work[1:] {
			switch at, in := work[0], work[0].Instr(); {
			case seen[at], in.Op == summary.Zero, in.Op == summary.Make:
			case in.Op == summary.Phi:
				work = append(work, at.Args()...)
			case in.Op == summary.Builtin && in.Name == "append":
				if found = m.before(at, parts.Local(at.Arg(1)).Select(path), use); found.source == 0 {
					return safe
				}
				work = append(work, at.Arg(0))
			case in.Op != summary.Convert || at.Arg(0).Instr().Op != summary.Alloc || len(code.Users(at.Arg(0))) > 1:
				return safe // anything but []T{}
			}
			seen[work[0]] = true
		}
		return found
	})
}

// onlyFetches reports whether a function reads from the cluster or an informer's store, and writes nothing.
func (m *Questions) onlyFetches(function *program.Func) bool {
	return m.Reaches(function)&(program.Reads|program.SharedReads) != 0 && m.Reaches(function)&program.Writes == 0
}

// returned says what is known of a part of a function's result.
func (m *Questions) returned(function *program.Func, member int, path string, use reliance) state {
	return m.remembered(effectKey{function, -1 - member, path, use}, func() state {
		found := safe
		for _, index := range function.Returns() {
			exit := m.Root(function).At(index)
			value := exit.Frame.At(function.Result(index, member))
			if value.Instr().Op == summary.Zero {
				continue
			}
			s := m.taken(transfer{point: exit, at: exit}, value, path, use)
			if s.safe || !found.safe && found.input != s.input {
				return safe
			}
			found = s
		}
		return found
	})
}
