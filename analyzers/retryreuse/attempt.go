package retryreuse

import (
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/attempts"
	"github.com/opvet/opvet/internal/summary"
)

// secondAttempt is what may follow a failed write.
type secondAttempt struct {
	happens, cut bool
	// writes is set when it can reach the write, and skips when it can succeed without.
	writes, skips bool
	// rereads is set when anything is read in between, and refreshes when the write may then carry
	// another resourceVersion, or none.
	rereads, refreshes bool
	// overwrite is where stale metadata replaces that of a fresh object; its topic is the field.
	overwrite eval.Note
}

// retried marks the paths that are in their second attempt.
const retried = attempts.Failed << 1

func replay(pass *check.Pass, retry *attempts.Retry, reason string) (second secondAttempt) {
	attempts.About(pass.Operator).Replay(retry, pass.Code.Machine.Error(reason), eval.Query{
		Call: func(s *eval.State, call *eval.Call) {
			failed := s.Marks&attempts.Failed != 0
			if !retry.IsWrite(call.At) {
				reads := call.IsRead() || call.Role == library.StoreRead || call.Reaches&(program.Reads|program.SharedReads) != 0
				second.rereads = second.rereads || failed && reads
				return
			}
			version := eval.Nil
			if call.Arg > 0 {
				version = s.MetadataField(call.Object(), "ResourceVersion").Original()
			}
			if !failed {
				s.Remember(eval.Note{Topic: "version", Value: version})
				return
			}
			first, _ := s.Note(nil, "version")
			second.happens, second.writes = true, true
			second.refreshes = second.refreshes || version != first.Value || version == eval.Nil
			s.End()
		},
		Attempt: func(s *eval.State, _ flow.Ref, results []*eval.Val, again bool) {
			if s.Marks&retried != 0 {
				second.skips = second.skips || !again && results[len(results)-1] == eval.Nil
				s.End()
			} else if again {
				s.Marks, second.happens = s.Marks|retried, true
			}
		},
		Change: func(s *eval.State, at flow.Ref, address, value *eval.Val) {
			if field, ok := staleMetadata(pass, retry, s, address, value); ok && at.Frame.Within(retry.Attempt) {
				second.overwrite = eval.Note{Topic: field, At: at}
			}
		},
	})
	second.cut = pass.Code.Machine.Cut
	return second
}

// staleMetadata reports whether a store gives an object that the retry has read a whole field of the
// metadata of an older copy.
func staleMetadata(pass *check.Pass, retry *attempts.Retry, s *eval.State, address, value *eval.Val) (field string, ok bool) {
	value = value.Original()
	if address.Op != eval.Addr || value.Op != eval.Part || value.Name != address.Name || !slices.Contains([]string{"Labels", "Annotations", "Finalizers"}, value.Name) {
		return "", false
	}
	target, path := address.Owner()
	source, sourcePath := value.Owner()
	if len(path) != 2 || !slices.Equal(path, sourcePath) || !source.Ref.Valid() {
		return "", false
	}
	readInside := func(v *eval.Val) bool {
		return v.Mentions(func(part *eval.Val) bool {
			return part.Op == eval.Fetched && part.Ref.Frame.Within(retry.Attempt) && part.Ref.Library().IsRead()
		})
	}
	if retry.IsLoop || !readInside(s.MetadataField(target, "ResourceVersion")) || readInside(value) {
		return "", false
	}
	kind, known := pass.Kinds.OfType(source.Ref.Type())
	if !known || !pass.Requests.KindsOf(retry.Write).Has(kind) {
		return "", false
	}
	// An object that the program has named itself holds what is wanted, not what was read.
	built := slices.ContainsFunc(pass.Code.Origins(source.Ref.Select(flow.Field("ObjectMeta"), flow.Field("Name"))), func(origin flow.Origin) bool {
		return origin.Role() != library.Request && (origin.Op() != summary.Param || !origin.Type().Is(summary.Object))
	})
	return value.Name, !built
}
