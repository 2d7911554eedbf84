package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// branch is what the condition of a branch rests on, over all paths. The next reconcile goes the same
// way if this one changes none of that.
type branch struct {
	// fields are those of the primary object, and reads the requests for other objects.
	fields []Field
	reads  []flow.Ref
	// isUnknown is set when it rests on anything else, and isTimed when that is the clock.
	isUnknown, isTimed bool
	// flag is the last constant that the condition was, and isFlag is set once it has been both.
	flag   *eval.Val
	isFlag bool
	// forks is set when paths go both ways.
	forks bool
	seen  map[*eval.Val]bool
}

func (r *restRun) branch(s *eval.State, at flow.Ref, cond *eval.Val, forced bool) {
	if same := r.comparesWithNew(s, cond); same != nil {
		if holds, _ := s.Truth(same); holds {
			s.End()
		}
		return
	}
	b := r.branches[at]
	if b == nil {
		b = &branch{seen: map[*eval.Val]bool{}}
		r.branches[at] = b
	}
	r.restsOn(b, cond)
	if cond == eval.Nil || cond == eval.True {
		b.isFlag = b.isFlag || b.flag != nil && b.flag != cond
		b.flag = cond
	}
	b.forks = b.forks || !forced || b.isFlag
}

// comparesWithNew returns the equality in a condition that compares a status with its new self, or nil.
func (r *restRun) comparesWithNew(s *eval.State, cond *eval.Val) *eval.Val {
	if cond.Op == eval.Term && cond.Name == "!" {
		cond = cond.X
	}
	if cond.Op != eval.Term || cond.Name != "==" {
		return nil
	}
	for _, sides := range [][2]*eval.Val{{cond.X, cond.Y}, {cond.Y, cond.X}} {
		old, ok := sides[0].Place()
		if ok && Field(old.Path).IsStatus() && r.newIn(s, sides[1], eval.Nil, old.Path).Value != 0 {
			return cond
		}
	}
	return nil
}

// restsOn adds what a value is computed from.
func (r *restRun) restsOn(b *branch, v *eval.Val) {
	if v == nil || b.seen[v] {
		return
	}
	b.seen[v] = true
	b.isTimed = b.isTimed || v.Is(eval.Clock)
	v = v.Original()
	if place, ok := v.Place(); ok && r.isOfObject(v) {
		if !slices.ContainsFunc(b.fields, func(f Field) bool { return slices.Equal(f, place.Path) }) {
			b.fields = append(b.fields, place.Path)
		}
		return
	}
	switch v.Op {
	case eval.Zero, eval.Const:
	case eval.Term, eval.List, eval.With, eval.Box:
		r.restsOn(b, v.X)
		r.restsOn(b, v.Y)
	case eval.Part, eval.Content, eval.Addr:
		if owner, _ := v.Owner(); isElement([]string{v.Name}) && isParameter(owner) {
			b.isUnknown = true // r.seen[name]
		} else if !r.isSetting(v) {
			r.restsOn(b, v.X)
		}
	case eval.Fetched, eval.Unknown:
		switch {
		case !v.Ref.Valid():
			b.isUnknown = true
		case v.Ref.Library().IsRead():
			b.reads = append(b.reads, v.Ref)
		case v.Ref.Instr().Op == summary.Phi, library.TriesLock(v.Ref.Instr().Name):
			// A loop's counter, or a lock that keeps reconciles apart.
		case len(r.objects) == 0 && v.Ref.Instr().Op == summary.Extract && v.Ref.Arg(0).Instr().Op == summary.Select:
			// Before the object is read: select { case <-r.started: case <-ctx.Done(): return }
		default:
			b.isUnknown, b.fields = true, append(b.fields, r.given[v.Ref]...)
		}
	default:
		b.isUnknown = true
	}
}

func isParameter(v *eval.Val) bool {
	return v.Op == eval.Unknown && v.Ref.Valid() && v.Ref.Instr().Op == summary.Param
}

// isSetting reports whether a value is a plain field of the reconciler or of its request, which no code assigns to.
func (r *restRun) isSetting(v *eval.Val) bool {
	owner, path := v.Owner()
	if len(path) != 1 || !isParameter(owner) {
		return false
	}
	return len(r.RemoteStores(summary.Field{Owner: owner.Ref.Type().Named, Name: path[0]})) == 0
}

// recurs answers whether the next reconcile comes to the same write, and to the source of its new value.
func (r *restRun) recurs(key writeKey) question.Answer {
	guards := key.at.GuardsFrom(r.tree.Top)
	entersLoop := func(g flow.Guard) bool { return g.IsLoopTest() && g.Taken == 0 && !isOnEveryPath(g) }
	if r.foreignWrites[key.at] && slices.ContainsFunc(guards, entersLoop) {
		return question.No // the loop may be over other objects of the kind
	}
	steps := slices.Repeat([]flow.Ref{key.at}, len(guards))
	if key.mark != 0 {
		source := r.sources[key.mark-1]
		for _, guard := range source.GuardsFrom(r.tree.Top) {
			guards, steps = append(guards, guard), append(steps, source)
		}
	}
	answer := question.Yes(key.at)
	for i, guard := range guards {
		switch open := r.staysOpen(guard, steps[i]); {
		case open.IsNo():
			return open
		case open.IsUnknown():
			answer = open
		}
	}
	return answer
}

// staysOpen answers whether a branch that has let one reconcile through to a step lets the next one through.
func (r *restRun) staysOpen(guard flow.Guard, step flow.Ref) question.Answer {
	b := r.branches[guard.Branch]
	switch {
	case b == nil, isOnEveryPath(guard):
		return question.Yes(guard.Branch)
	case guard.IsLoopTest() && len(b.fields) == 0 && len(b.reads) == 0 && !b.isUnknown:
		return question.Yes(guard.Branch) // for _, step := range steps
	case r.stamps[step] && b.isSearch(guard):
		return question.Yes(guard.Branch) // what one reconcile has found, the next finds again
	case guard.IsLoopTest() && guard.Taken != 0:
		// A search of the conditions ends early once this reconcile has added its own.
		return question.Whether(!r.changesAny(b.fields, step))
	case guard.TestsError():
		return question.Whether((guard.Cond().Instr().Name == "==") == (guard.Taken == 0))
	}
	if asksForRequeue(guard.Cond()) {
		// if result, err := r.step(ctx, widget); !result.IsZero() { return result, err }
		isSame := func(g flow.Guard) bool { return g.Branch == guard.Branch && g.Taken == guard.Taken }
		return question.Whether(slices.ContainsFunc(code.LastReturn(guard.Branch.Frame).Guards(), isSame))
	}
	deciding := []*branch{b}
	if b.isFlag {
		// if isPaused(widget)
		call := callBehind(guard.Cond())
		if !call.Valid() {
			return question.No
		}
		for at, inner := range r.branches {
			if slices.Contains(at.Chain(call.Frame), call) {
				deciding = append(deciding, inner)
			}
		}
	}
	isUnknown := false
	for _, d := range deciding {
		if d.isTimed || r.changesAny(d.fields, step) || r.writesAny(d.reads, guard) {
			return question.No
		}
		isUnknown = isUnknown || d.isUnknown
	}
	// A way out that only some paths come to is taken for a special case.
	if isUnknown && (guard.Always || !isOnUsualPath(guard, step)) {
		return question.Unknown(guard.Cond(), "it is not known whether the next reconcile goes the same way")
	}
	return question.Yes(guard.Branch)
}

// isSearch reports whether a branch only goes through a list of the status, or tests the key of an element.
func (b *branch) isSearch(guard flow.Guard) bool {
	isKey := func(f Field) bool { return f[len(f)-1] == conditionKey && isElement(f[len(f)-2:]) }
	isPart := func(f Field) bool { return f.IsStatus() && (guard.IsLoopTest() || len(f) > 2 && isKey(f)) }
	return !b.isUnknown && code.Every(b.fields, isPart)
}

// isOnEveryPath reports whether the other side of a guard never returns.
func isOnEveryPath(guard flow.Guard) bool {
	f := guard.Branch.Frame.Func
	taken := f.Blocks[f.Blocks[guard.Branch.Instr().Block].Succs[guard.Taken]]
	return len(taken.Preds) == 1 && code.Every(f.Returns(), func(exit int) bool {
		return exit == taken.Start || f.Dominates(taken.Start, exit)
	})
}

// isOnUsualPath reports whether the function of a guard has always come to a step when it comes to its last return.
func isOnUsualPath(guard flow.Guard, step flow.Ref) bool {
	frame := guard.Branch.Frame
	call, last := step.Chain(frame)[0], code.LastReturn(frame)
	return call.Frame == frame && last.Valid() && frame.Func.Dominates(call.Index, last.Index)
}

// asksForRequeue reports whether a condition tests the Result, or the delay, that a step has returned.
func asksForRequeue(cond flow.Ref) bool {
	for ; len(cond.Instr().Args) > 0; cond = cond.Arg(0) {
		isDelay := cond.Type().Named == library.Duration && cond.Instr().Op == summary.Extract
		if isDelay || cond.Arg(0).Type().Named == library.Result {
			return true
		}
		if op := cond.Instr().Op; op == summary.Phi || cond.Instr().IsCall() {
			break
		}
	}
	return false
}

// callBehind returns the call that a condition tests a result of, if there is one.
func callBehind(cond flow.Ref) flow.Ref {
	for !cond.Instr().IsCall() {
		if op := cond.Instr().Op; op != summary.UnOp && op != summary.Extract && op != summary.BinOp {
			return flow.Ref{}
		}
		cond = cond.Arg(0)
	}
	return cond
}

// changesAny reports whether a reconcile that comes to a step may change one of the fields.
func (r *restRun) changesAny(fields []Field, step flow.Ref) bool {
	return slices.ContainsFunc(r.sets, func(set setField) bool {
		overlaps := slices.ContainsFunc(fields, func(field Field) bool { return eval.Overlap(field, set.field) })
		return overlaps && code.OnOnePath(set.at, step)
	})
}

// writesAny reports whether the reconcile, behind a branch, may write one of the kinds that were read for it.
func (r *restRun) writesAny(reads []flow.Ref, behind flow.Guard) bool {
	if len(reads) == 0 {
		return false
	}
	for write := range code.Sites([]*flow.Tree{r.tree}, library.Request, library.CreateOrUpdate) {
		if write.Library().IsRead() {
			continue
		}
		written := r.Requests.KindsOf(write)
		isRead := func(read flow.Ref) bool {
			kinds := r.Requests.KindsOf(read)
			return written.Open || kinds.Open || slices.ContainsFunc(kinds.List, written.Has)
		}
		isBehind := func(g flow.Guard) bool { return g.Branch == behind.Branch && g.Taken == behind.Taken }
		if slices.ContainsFunc(reads, isRead) && slices.ContainsFunc(write.GuardsFrom(r.tree.Top), isBehind) {
			return true
		}
	}
	return false
}
