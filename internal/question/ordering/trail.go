package ordering

import (
	"go/token"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// trail follows the slices and strings that take their order from one source.
type trail struct {
	*Questions
	work     []parts.Part // each a value, with the path to the disordered part of it
	seen     map[seenKey]bool
	arrivals []Arrival
	sorted   bool
	// step is the instruction that is being followed.
	step flow.Ref
	// created is set once the order has reached a Create, and compared a comparison that goes by it.
	created, compared bool
	// updates are the other writes that it has reached.
	updates []flow.Ref
}

// seenKey has only the ends of a path, so that a recursive type ends the search. A helper is followed
// once for each call of it.
type seenKey struct {
	at, caller  code.Site
	first, last string
}

func (t *trail) start(source flow.Ref) {
	t.step = source
	switch {
	case source.Instr().Op == summary.Range:
		for _, next := range code.Users(source) {
			t.loop(next)
		}
	case source.Role() != library.Request:
		t.add(source, "")
	case source.Library().Style == library.RuntimeClient:
		t.store(source.Subject(), ".Items")
	default:
		t.result(source, 0, "")
	}
}

func (t *trail) add(value flow.Ref, path string) {
	first, _ := firstStep(path)
	key := seenKey{at: value.Site(), first: first, last: path[max(strings.LastIndexByte(path, '.'), 0):]}
	if caller := value.Frame.Caller; caller.Valid() {
		key.caller = caller.Site()
	}
	// A label, or the finalizers, seldom have the two entries that it takes.
	isSmall := strings.HasSuffix(path, parts.Metadata+".Labels"+parts.Element) || strings.HasSuffix(path, parts.Metadata+".Finalizers")
	if t.seen[key] || isSmall || value.Instr().Type.Is(summary.Error) {
		return
	}
	t.seen[key] = true
	t.work = append(t.work, parts.Part{Root: value, Path: path})
	// A struct that embeds an object may have unexported fields, which are not sent.
	isSent := token.IsExported(strings.TrimPrefix(first, ".")) && value.Type().Is(summary.Object|summary.ApplyConfiguration)
	if kind, ok := t.Kinds.OfType(value.Type()); ok && isSent {
		t.arrivals = append(t.arrivals, Arrival{At: value, Kind: kind, Path: parts.Spell(path), step: t.step})
	}
}

func firstStep(path string) (step, rest string) {
	if end := strings.IndexByte(path[min(len(path), 1):], '.'); end >= 0 {
		return path[:end+1], path[end+1:]
	}
	return path, ""
}

// loop follows what is gathered, round by round, in the loop that takes an element at the instruction.
func (t *trail) loop(element flow.Ref) {
	loops := element.Loops()
	if len(loops) == 0 {
		return
	}
	loop, frame := loops[0], element.Frame
	fromElement := func(value flow.Ref) bool {
		return parts.DependsOn(value, func(input flow.Ref) bool { return input == element })
	}
	for at := range parts.Instructions(frame) {
		in := at.Instr()
		if in.Block < 0 || !loop.Contains(int(in.Block)) {
			continue
		}
		appends := in.Op == summary.Builtin && in.Name == "append"
		concatenates := in.Op == summary.BinOp && in.Name == "+" && in.Type.Class == summary.String
		switch {
		case appends || concatenates:
			if outlives(at.Arg(0), loop) && isKept(at) && fromElement(at.Arg(1)) && !picksOne(at, element) {
				t.add(at, "")
			}
		case in.Op == summary.Store && at.Arg(0).Instr().Op == summary.IndexAddr:
			// keys[i] = key; i++
			if slot := at.Arg(0); isCounter(slot.Arg(1), loop) && fromElement(at.Arg(1)) && !sameSlice(slot, element) {
				t.store(slot.Arg(0), "")
			}
		case in.IsCall() && library.OrderOf(in.Name) == library.Writes:
			if writer := parts.Unboxed(at.Arg(0)); outlives(writer, loop) && slices.ContainsFunc(at.Args(), fromElement) {
				t.store(writer, "")
			}
		}
	}
}

// outlives reports whether a value carries over from one round of a loop to the next.
func outlives(value flow.Ref, loop program.Loop) bool {
	seen := map[flow.Ref]bool{}
	var search func(flow.Ref) bool
	search = func(value flow.Ref) bool {
		part := parts.Local(value)
		in := part.Root.Instr()
		switch {
		case seen[value], strings.Contains(part.Path, parts.Element): // byKey[key] = append(byKey[key], ...)
			return false
		case in.Block < 0 || !loop.Contains(int(in.Block)):
			return value.Instr().Op == summary.Load || value.Instr().Type.Class == summary.Pointer || value.Type().Abstract()
		case in.Op == summary.Phi && int(in.Block) == loop.Header:
			return true
		}
		seen[value] = true
		return (in.Op == summary.Phi || in.Op == summary.Builtin) && slices.ContainsFunc(part.Root.Args(), search)
	}
	return search(value)
}

// isKept reports whether the result of an append or a concatenation takes the place of its first operand.
func isKept(sum flow.Ref) bool {
	return sum.Arg(0).Instr().Op != summary.Load || slices.ContainsFunc(code.Users(sum), func(use flow.Ref) bool {
		return use.Instr().Op == summary.Store && parts.Local(use.Arg(0)) == parts.Local(sum.Arg(0))
	})
}

func isCounter(index flow.Ref, loop program.Loop) bool {
	if index.Instr().Op == summary.BinOp {
		index = index.Arg(0)
	}
	return index.Instr().Op == summary.Phi && int(index.Instr().Block) == loop.Header
}

func sameSlice(slot, element flow.Ref) bool { return parts.Local(slot) == parts.Local(element) }

// picksOne reports whether an instruction runs only for the one key of a map that equals some value.
func picksOne(at, element flow.Ref) bool {
	isKey := func(value flow.Ref) bool {
		return value.Instr().Op == summary.Extract && value.Instr().Int == 1 && value.Arg(0) == element
	}
	return slices.ContainsFunc(at.Guards(), func(guard flow.Guard) bool {
		cond := guard.Cond()
		isEqual := cond.Instr().Op == summary.BinOp && (cond.Instr().Name == "==") == (guard.Taken == 0)
		return guard.Always && isEqual && slices.ContainsFunc(cond.Args(), isKey)
	})
}

func (t *trail) follow(p parts.Part) {
	for _, use := range code.Users(p.Root) {
		for operand, arg := range use.Args() {
			if arg == p.Root && use.IsLive() {
				t.use(use, operand, p.Path)
			}
		}
	}
}

func (t *trail) use(at flow.Ref, operand int, path string) {
	t.step = at
	in := at.Instr()
	first, rest := firstStep(path)
	switch in.Op {
	case summary.Phi, summary.Convert, summary.Box, summary.Load:
		t.add(at, path)
	case summary.Assert:
		t.result(at, 0, path)
	case summary.BinOp:
		if in.Name == "+" {
			t.add(at, path)
		} else if at.Arg(0).Instr().Type.Class == summary.String && !parts.IsConstant(at.Arg(1)) {
			t.compared = true
		}
	case summary.Builtin:
		if in.Name == "append" {
			t.add(at, path)
		}
	case summary.FieldAddr, summary.FieldValue:
		if first == "."+in.Name {
			t.add(at, rest)
		}
	case summary.IndexAddr, summary.Lookup:
		switch {
		case operand != 0:
		case first == parts.Element:
			t.result(at, 0, rest)
		case path == "" && at.Arg(0).Instr().Type.Class == summary.Slice && at.Arg(1).Instr().Block >= 0:
			t.loop(at)
		}
	case summary.Range:
		for _, next := range code.Users(at) {
			if first == parts.Element {
				t.result(next, 2, rest)
			}
		}
	case summary.Composite:
		if in.Fields == nil {
			t.add(at, parts.Element+path)
		} else {
			t.add(at, "."+in.Fields[operand]+path)
		}
	case summary.Store:
		if operand == 1 && parts.Local(at.Arg(0)) == parts.Local(at.Arg(1)) {
			t.add(at.Arg(0), path) // a variable that a function literal captures
		} else if operand == 1 {
			t.store(at.Arg(0), path)
		}
	case summary.MapUpdate:
		if operand == 2 {
			t.store(at.Arg(0), parts.Element+path)
		}
	case summary.Return:
		for _, call := range t.callers(at.Frame) {
			t.result(call, operand, path)
		}
	case summary.Closure:
		if function := at.Frame.Func.Callee(at.Index); function != nil {
			t.add(t.Root(function).At(function.Params+operand), path)
		}
	case summary.Call, summary.Invoke, summary.CallValue:
		t.call(at, operand, path)
	}
}

// result follows one of the values that an instruction gives.
func (t *trail) result(at flow.Ref, member int, path string) {
	if at.Instr().Type.Class != summary.Tuple {
		t.add(at, path)
		return
	}
	for _, use := range code.Users(at) {
		if use.Instr().Op == summary.Extract && int(use.Instr().Int) == member {
			t.add(use, path)
		}
	}
}

// store follows a value into the variable that an address leads to, which may be a caller's.
func (t *trail) store(address flow.Ref, path string) {
	place := parts.Local(address).Select(path)
	root, known := place.Root, len(t.seen)
	if t.add(root, place.Path); len(t.seen) == known {
		return
	}
	// scope.Widget.Status.Members = names
	for outer := address; outer != root && len(outer.Instr().Args) > 0; outer = outer.Arg(0) {
		if rest, ok := parts.Local(outer).Holds(place); ok && outer.Type().Is(summary.Object) {
			t.add(outer, rest)
		}
	}
	if passed := parts.Passed(root); passed.Valid() {
		t.store(passed, place.Path)
	} else if root.Instr().Op == summary.Param {
		for _, call := range t.callers(root.Frame) {
			if arg, ok := parts.Operand(call, root.Index, root.Frame.Func); ok {
				t.store(arg, place.Path)
			}
		}
	}
}

func (t *trail) callers(frame *flow.Frame) (calls []flow.Ref) {
	if frame.Caller.Valid() {
		return []flow.Ref{frame.Caller}
	}
	for _, site := range slices.Concat(t.Calls(frame.Func), t.Invokes(frame.Func)) {
		calls = append(calls, t.RootRef(site))
	}
	return calls
}

func (t *trail) call(at flow.Ref, operand int, path string) {
	call, order := at.Library(), library.OrderOf(at.Instr().Name)
	switch {
	case order == library.Sorts, call.Role == library.MutateArg && call.Text == library.Reorders:
		t.sorted = t.sorted || path == ""
	case order == library.Writes && operand > 0:
		t.store(parts.Unboxed(at.Arg(0)), "")
	case order == library.Encodes, call.Role == library.Format:
		t.result(at, 0, "")
		if buffer := at.Arg(-1); operand == 0 && len(at.Args()) > 1 && buffer.Instr().Op == summary.Convert {
			t.store(buffer, "") // hash.Sum(sum[:0])
		}
	case call.Verb == "create":
		t.created = true
	case call.Verb == "update", call.Verb == "patch":
		t.updates = append(t.updates, at)
	case call.Role == library.Equal:
		t.compared = true
	case order == library.Keeps, call.Role == library.DeepCopy, call.Role == library.PointerTo:
		t.result(at, 0, path)
	case call.Role == library.Setter && operand == 1:
		t.store(at.Arg(0), parts.Part{}.InMetadata(call.Text).Path[len(metadataOf(at.Arg(0))):]+path)
	case call.Role == library.None && len(t.Callees(at).Frames) == 0:
		t.declare(at, operand, path)
	case call.Role == library.None:
		for _, frame := range t.Callees(at).Frames {
			if input, ok := parts.Parameter(at, operand, frame.Func); ok {
				t.add(frame.At(input), path)
			}
		}
	}
}

// declare follows a value into an apply configuration: corev1ac.Container().WithArgs(args...)
func (t *trail) declare(call flow.Ref, operand int, path string) {
	field, ok := library.DeclaredField(call.Instr().Name)
	if !ok || call.Instr().Type != call.Arg(0).Instr().Type {
		return
	}
	if operand > 0 {
		path = "." + field + path
		t.store(call.Arg(0), path)
	}
	t.add(call, path)
}

// metadataOf returns the step to the metadata if the receiver of an accessor has taken it already.
func metadataOf(receiver flow.Ref) string {
	if receiver.Instr().Type.Named == library.ObjectMeta {
		return parts.Metadata
	}
	return ""
}
