package startup

import (
	"fmt"
	"path"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// IsRefused asks whether the markers and roles fall short of a need, and returns the verbs that they lack.
func (q Questions) IsRefused(need usage.Need) ([]string, question.Answer) {
	grants := q.Usage.Grants()
	type key struct{}
	missing := need.Permission().Missing(code.Memo(q.Code, key{}, grants.InForce))
	if len(missing) == 0 {
		return nil, question.No
	}
	if role := grants.Unread(need.Permission()); role != nil {
		reason := fmt.Sprintf("%s may grant %s, but %s", path.Base(role.Pos.File), need.Resource, role.Unknown)
		return missing, question.Unknown(need.At, reason)
	}
	return missing, question.Yes(need.At)
}

// IsLeftToScaffold reports whether a need is one that kubebuilder's hand-written roles meet, in a
// module that has only markers. A marker for the resource shows that the project does not rely on them.
func (q Questions) IsLeftToScaffold(need usage.Need) bool {
	grants, resource := q.Usage.Grants(), need.Resource
	if need.Cause == usage.ByInformer || need.Cause == usage.ByCachedRead || grants.Generated() != nil {
		return false
	}
	for _, marker := range grants.Markers {
		if marker.Covers(resource) {
			return false
		}
	}
	isNewEvent := resource.Group != "" && resource.Names[0] == "events"
	return kubernetes.IsGrantedByScaffold(resource.Group, resource.Names[0]) && !isNewEvent
}

// CopesWithRefusal reports whether the binary is written to run without a permission.
func (q Questions) CopesWithRefusal(need usage.Need) bool {
	isAskedAbout := slices.ContainsFunc(q.Usage.Reviewed(), func(r rbac.Rule) bool { return r.Names(need.Resource) })
	// A read that is refused, and meant to be, tells the program to leave the whole resource alone.
	isProbe := func(other usage.Need) bool {
		isRead := other.Verbs[0] == "get" || other.Verbs[0] == "list"
		if !isRead || other.Cause != usage.ByRequest || other.Resource.String() != need.Resource.String() {
			return false
		}
		_, refused := q.IsRefused(other)
		return !refused.IsNo() && q.expectsRefusal(other.At)
	}
	// Only a live request returns Forbidden; an informer retries for ever.
	return isAskedAbout ||
		need.Cause == usage.ByRequest && (q.expectsRefusal(need.At) || slices.ContainsFunc(q.Usage.Needs(), isProbe))
}

// expectsRefusal reports whether the error of a request comes to a test for Forbidden, there or in a caller.
func (q Questions) expectsRefusal(request code.Step) bool {
	return slices.ContainsFunc(request.Chain(nil), func(call flow.Ref) bool {
		for index := range call.Frame.Func.Instrs {
			if test := call.Frame.At(index); q.testsForbidden(test) && q.takesErrorOf(test, call) {
				return true
			}
		}
		return false
	})
}

func (q Questions) testsForbidden(test flow.Ref) bool {
	isTest := func(f *program.Func, index int) bool {
		return f.Library(index).Role == library.TestError && f.Library(index).Text == library.Forbidden
	}
	// func isRefusal(err error) bool
	helper := test.Frame.Func.Callee(test.Index)
	if helper == nil || test.Instr().Type.Class != summary.Bool {
		return isTest(test.Frame.Func, test.Index)
	}
	for f := range q.Code.Reachable(helper) {
		for index := range f.Instrs {
			if isTest(f, index) {
				return true
			}
		}
	}
	return false
}

func (q Questions) takesErrorOf(test, call flow.Ref) bool {
	isFromCall := func(origin flow.Origin) bool {
		return origin.Ref == call || slices.Contains(slices.Collect(origin.Route()), call)
	}
	return slices.ContainsFunc(test.Args(), func(arg flow.Ref) bool {
		return arg.Instr().Type.IsError() && slices.ContainsFunc(q.Code.AllOrigins(arg.Whole()), isFromCall)
	})
}
