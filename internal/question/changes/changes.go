// Package changes asks what becomes of the changes that code makes to objects.
package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	api "github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator

	effects map[*program.Func]*effects
	// gives holds whether a function hands a cache's object to its caller.
	gives map[*program.Func]bool
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions {
	type key struct{}
	return code.Memo(o.Code, key{}, func() *Questions {
		return &Questions{o.Code, o, map[*program.Func]*effects{}, map[*program.Func]bool{}}
	})
}

// Field is a part of an object, as the names on the way to it.
type Field []string

func (f Field) String() string { return eval.FieldName(f) }

// IsStatus reports whether the field lies in the status.
func (f Field) IsStatus() bool { return f[0] == library.StatusField }

// IsMetadata reports whether the field lies in the metadata.
func (f Field) IsMetadata() bool { return f[0] == library.MetadataField }

// IsFinalizers reports whether the field is the list of finalizers.
func (f Field) IsFinalizers() bool { return f.IsMetadata() && len(f) > 1 && f[1] == "Finalizers" }

// conditions is the field that the condition helpers of other libraries change.
var conditions = Field{library.StatusField, "Conditions"}

// isDesired reports whether a field of an object is one such as Spec or Data.
func isDesired(field string) bool {
	return field != library.MetadataField && field != library.StatusField && field != library.TypeField
}

// pathsApart is how many paths a run keeps apart at one place. What is asked here outlives a merge.
const pathsApart = 3

// isIdentity reports whether a field is one of those that name an object.
func isIdentity(field Field) bool {
	return len(field) == 2 && field.IsMetadata() && (field[1] == "Name" || field[1] == "Namespace" || field[1] == "UID")
}

// begin returns the state from which to run a query. A run that meets a limit goes into the coverage by itself.
func (m *Questions) begin(query eval.Query) *eval.State {
	m.Machine.Tidy()
	start := m.Machine.Begin(query)
	start.Paths = pathsApart
	return start
}

// spare keeps what is known of the objects that a call, which is stepped over, does not change. It
// reports whether the call changes nothing that it is given.
func (m *Questions) spare(call *eval.Call) (all bool) {
	all = true
	for i, arg := range call.Args {
		if m.onCall(call, i)&(changes|changesPart|requests|handsOn) != 0 {
			all = false
		} else if call.At.Arg(i).Type().Is(summary.Object) {
			call.Spares = append(call.Spares, arg.Unboxed())
		}
	}
	return all
}

// snapshot gives the result of a call that makes a patch helper: a patch against a copy of the object.
func (m *Questions) snapshot(s *eval.State, call *eval.Call) {
	for range call.At.Instr().Type.Results() {
		call.Results = append(call.Results, eval.Nil)
	}
	call.Results[0] = m.Machine.PatchAgainst(m.Machine.DeepCopy(s, call.At, call.Object()))
}

// patchOperand returns the number of the argument that is a request's patch, or its patch helper.
func patchOperand(in *summary.Instr, call *library.Call) (int, bool) {
	if call.Helper {
		return 0, true
	}
	isPatch := call.Role == library.Request && call.Verb == "patch" && call.Style == library.RuntimeClient
	return call.Arg + 1, isPatch && !call.Apply && call.Arg+1 < len(in.Args)
}

// patchBase returns the object that a request's patch is computed against, or nil.
func patchBase(call *eval.Call) *eval.Val {
	if patch, ok := patchOperand(call.At.Instr(), call.Call); ok {
		return call.Args[patch].PatchBase()
	}
	return nil
}

// isApply reports whether a request is certainly a server-side apply.
func (m *Questions) isApply(write flow.Ref) bool {
	request, ok := m.Requests.Of(write)
	return ok && request.Apply == api.Yes
}

func isPart(v *eval.Val) bool {
	_, ok := v.Place()
	return ok
}

// leadsTo reports whether a value, which may have a place, is an object, holds it, or leads into the given part of it.
func leadsTo(v *eval.Val, place, target eval.Place) bool {
	if v == target.Object || target.Object.IsPartOf(v) {
		return true
	}
	return place.Object == target.Object && eval.Overlap(place.Path, target.Path)
}

// holdsFunc reports whether any of the values is, or holds, a function that passes the test.
func holdsFunc(held []*eval.Val, test func(*program.Func) bool) bool {
	return slices.ContainsFunc(held, func(v *eval.Val) bool {
		if v.Op != eval.Func {
			return false
		}
		function := v.Ref.Frame.Func.Callee(v.Ref.Index)
		return function == nil || test(function)
	})
}
