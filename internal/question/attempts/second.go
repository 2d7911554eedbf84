package attempts

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// SecondAttempt is what may follow a failed write.
type SecondAttempt struct {
	Happens question.Answer
	// OnConflict is set when it follows a conflict, and not only other failures.
	OnConflict bool
	// Writes is set when it can reach the write, and Skips when it can succeed without.
	Writes, Skips bool
	// Reread is a read between the two writes, of their own kind if there is one.
	Reread code.Step
	// MayReread is set when a Get between them may be of their kind.
	MayReread bool
	// Refreshes is set when the second write may carry another resourceVersion, or none.
	Refreshes bool
	// StaleMetadata is where a whole Field of an older copy's metadata replaces that of a fresh object.
	StaleMetadata code.Step
	Field         string
}

// SecondAttempt follows a retry whose first write fails: with a conflict, or if that is not retried, otherwise.
func (m *Questions) SecondAttempt(r *Retry) SecondAttempt {
	if m.repeatsAfterSuccess(r) {
		return SecondAttempt{}
	}
	second := m.after(r, library.Conflict)
	if second.OnConflict = !second.Happens.IsNo(); !second.OnConflict {
		second = m.after(r, library.OtherReason)
	}
	second.Refreshes = second.Refreshes || m.readsBetween(r) || m.isAlsoCreated(r)
	return second
}

// isAlsoCreated reports whether the function of a write gives the same object, from outside the retry, to a Create.
// The server refuses to create one that has a resourceVersion, so this is desired state, which has none.
func (m *Questions) isAlsoCreated(r *Retry) bool {
	if !r.Creates || r.Write.Library().Arg == 0 {
		return false
	}
	frame, written := r.Write.Frame, m.AllOrigins(r.Write.Subject().Whole())
	isWritten := func(origin flow.Origin) bool {
		return slices.ContainsFunc(written, func(other flow.Origin) bool { return other.Value == origin.Value })
	}
	isCreated := slices.ContainsFunc(frame.Func.Notable, func(index int) bool {
		object, creates := requests.Creates(frame.At(index))
		return creates && code.Every(m.AllOrigins(object.Whole()), isWritten)
	})
	// widget.ResourceVersion = stored.ResourceVersion
	return isCreated && !code.AnyInstr(map[*program.Func]bool{frame.Func: true, r.top().Func: true}, namesVersion)
}

func namesVersion(_ *program.Func, in *summary.Instr) bool {
	return strings.HasSuffix(in.Name, "ResourceVersion")
}

// readsBetween reports whether a retry is given another function, such as its test of the error, that reads.
func (m *Questions) readsBetween(r *Retry) bool {
	reads := func(f *flow.Frame) bool { return f.Func != r.Attempt.Func && m.Reaches(f.Func)&program.Reads != 0 }
	return !r.IsLoop && slices.ContainsFunc(r.At.Args(), func(arg flow.Ref) bool {
		isFunc := arg.Type().Class == summary.Signature && arg != eval.Retried(r.At)
		return isFunc && slices.ContainsFunc(m.Callbacks(r.At, arg.Whole(), flow.Callback).Frames, reads)
	})
}

// firstVersion is the topic of the note that holds the resourceVersion of the first write.
const firstVersion = "version"

func (m *Questions) after(r *Retry, reason string) (second SecondAttempt) {
	m.replay(r, m.Machine.Error(reason), eval.Query{
		Call: func(s *eval.State, call *eval.Call) {
			hasFailed := s.Marks&failed != 0
			if !r.isWrite(call.At) {
				if hasFailed && mayRead(call) && (!second.Reread.Valid() || m.ReadsWritten(r, call.At)) {
					second.Reread = call.At
				}
				if hasFailed && call.Verb == "get" && !second.MayReread {
					second.MayReread = m.ReadsWritten(r, call.At) || m.Requests.KindsOf(call.At).Open
				}
				return
			}
			version := sentVersion(s, call)
			if !hasFailed {
				s.Remember(eval.Note{Topic: firstVersion, Value: version})
				return
			}
			first, _ := s.Note(nil, firstVersion)
			second.Happens, second.Writes = question.Yes(r.At), true
			second.Refreshes = second.Refreshes || version != first.Value || version == eval.Nil
			s.End()
		},
		Attempt: func(s *eval.State, _ flow.Ref, results []*eval.Val, again bool) {
			if s.Marks&retried != 0 {
				second.Skips = second.Skips || !again && results[len(results)-1] == eval.Nil
				s.End()
			} else if again {
				s.Marks, second.Happens = s.Marks|retried, question.Yes(r.At)
			}
		},
		Change: func(s *eval.State, at flow.Ref, address, value *eval.Val) {
			if at.Frame.Within(r.Attempt) && m.isStaleMetadata(r, s, address, value.Original()) {
				second.StaleMetadata, second.Field = at, address.Name
			}
		},
	})
	if gap, ok := m.Machine.Unfinished(); ok && second.Happens.IsYes() {
		second.Happens = question.Unknown(gap.At, gap.Reason)
	}
	return second
}

func mayRead(call *eval.Call) bool {
	return call.IsRead() || call.Role == library.StoreRead || call.Reaches&(program.Reads|program.SharedReads) != 0
}

// ReadsWritten reports whether a call is a Get of the kind that a retry writes.
func (m *Questions) ReadsWritten(r *Retry, read code.Step) bool {
	return read.Valid() && read.Library().Verb == "get" &&
		slices.ContainsFunc(m.Requests.KindsOf(read).List, m.Requests.KindsOf(r.Write).Has)
}

// sentVersion returns the resourceVersion that a write asks for. A patch with a lock takes that of its base.
func sentVersion(s *eval.State, write *eval.Call) *eval.Val {
	if write.Arg == 0 || write.Role == library.CreateOrUpdate {
		return eval.Nil
	}
	object := write.Object()
	if write.Verb == "patch" && write.Arg+1 < len(write.Args) && write.Args[write.Arg+1].PatchBase() != nil {
		object = write.Args[write.Arg+1].PatchBase()
	}
	return s.MetadataField(object, "ResourceVersion").Original()
}

// isStaleMetadata reports whether a store gives an object that the retry has read a whole field of the
// metadata of an older copy.
func (m *Questions) isStaleMetadata(r *Retry, s *eval.State, address, value *eval.Val) bool {
	isShared := value.Name == "Labels" || value.Name == "Annotations" || value.Name == "Finalizers"
	if r.IsLoop || !isShared || address.Op != eval.Addr || value.Op != eval.Part || value.Name != address.Name {
		return false
	}
	target, path := address.Owner()
	source, sourcePath := value.Owner()
	if len(path) != 2 || !slices.Equal(path, sourcePath) || !source.Ref.Valid() {
		return false
	}
	isReadInside := func(v *eval.Val) bool {
		return v.Mentions(func(part *eval.Val) bool {
			return part.Op == eval.Fetched && part.Ref.Frame.Within(r.Attempt) && part.Ref.Library().IsRead()
		})
	}
	if !isReadInside(s.MetadataField(target, "ResourceVersion")) || isReadInside(value) {
		return false
	}
	if kind, known := m.Kinds.OfType(source.Ref.Type()); !known || !m.Requests.KindsOf(r.Write).Has(kind) {
		return false
	}
	// An object that the program has named itself holds what is wanted, not what was read.
	name := source.Ref.Select(flow.Field(library.MetadataField), flow.Field("Name"))
	return !slices.ContainsFunc(m.Origins(name), func(origin flow.Origin) bool {
		return origin.Role() != library.Request && (origin.Op() != summary.Param || !origin.Type().Is(summary.Object))
	})
}

// IsDecidedByEditor reports whether the write depends on the result of a function value that may change an
// object from outside the retry.
func (m *Questions) IsDecidedByEditor(r *Retry) bool {
	if r.Write.Library().Arg == 0 {
		return false
	}
	written := m.LocalOrigins(r.Write.Subject().Whole())
	isWritten := func(origin flow.Origin) bool {
		isSame := func(object flow.Origin) bool { return object.Value == origin.Value }
		return !origin.Frame.Within(r.Attempt) && slices.ContainsFunc(written, isSame)
	}
	isOuter := func(arg flow.Ref) bool {
		return arg.Type().Is(summary.Object) && slices.ContainsFunc(m.LocalOrigins(arg.Whole()), isWritten)
	}
	isEditor := func(at flow.Ref) bool {
		if at.Instr().Op != summary.CallValue || at.Type().Class != summary.Bool || !at.Frame.Within(r.Attempt) {
			return false
		}
		args := at.Args()[1:]
		callees, object := m.Callees(at), slices.IndexFunc(args, isOuter)
		changes := func(f *flow.Frame) bool { return m.MayWrite(f.Func, f.Func.Params-len(args)+object) }
		return object >= 0 && (callees.Open || slices.ContainsFunc(callees.Frames, changes))
	}
	for _, guard := range r.Write.GuardsFrom(r.Attempt) {
		for _, source := range m.LocalSources(guard.Cond().Whole(), nil) {
			if isEditor(source.Ref) || slices.ContainsFunc(slices.Collect(source.Route()), isEditor) {
				return true
			}
		}
	}
	return false
}
