package notfoundrequeue

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "notfoundrequeue", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.All() {
		if c.Open() || c.HasChannel() {
			continue
		}
		handled := map[handling]bool{}
		for at, tree := range pass.Controllers.Reads(c) {
			if kind, ok := kindRead(pass, c, at); ok {
				read{pass, c, at, tree.Top, kind}.judge(handled)
			}
		}
	}
}

// kindRead returns the kind of a Get. That of a dynamic client goes by its resource, unless it is watched.
func kindRead(pass *check.Pass, c *controllers.Controller, get flow.Ref) (kinds.Kind, bool) {
	if kind, ok := pass.Requests.KindsOf(get).One(); ok || get.Library().Style != library.Clientset {
		return kind, ok
	}
	resource, ok := pass.Requests.DynamicResources(get).One()
	return resource, ok && !slices.ContainsFunc(c.Watches, func(w *controllers.Watch) bool {
		return slices.ContainsFunc(w.Kinds.List, func(kind kinds.Kind) bool { return slices.Contains(library.Plurals(kind.Name), resource.Name) })
	})
}

// read is a Get in a controller's Reconcile.
type read struct {
	*check.Pass
	controller *controllers.Controller
	at         flow.Ref
	top        *flow.Frame
	kind       kinds.Kind
}

// handling is a place that deals with a missing object of a kind: in one calling context, or with a nil frame in all.
type handling struct {
	site  program.Site
	frame *flow.Frame
	kind  kinds.Kind
}

func (r read) judge(handled map[handling]bool) {
	watches := r.controller.WatchesOf(r.kind)
	if len(watches) > 0 && !r.usesOtherInformer(watches) {
		return
	}
	handler := progress.About(r.Operator).Handler(r.at, r.top, library.NotFound)
	if !handler.Valid() || handled[handling{handler.Site(), nil, r.kind}] || handled[handling{handler.Site(), handler.Frame, r.kind}] {
		return
	}
	handled[handling{handler.Site(), handler.Frame, r.kind}] = true
	// An object that is one of many was there a moment ago, and has been deleted.
	mayGoOn := r.Kinds.IsOwn(r.kind) && len(watches) == 0 && !slices.ContainsFunc(r.at.Chain(r.top), func(at flow.Ref) bool {
		return len(at.Loops()) > 0
	})
	fail := func(_ *eval.State, call *eval.Call) { call.Fail = r.Code.Machine.Error(library.NotFound) }
	missing := progress.About(r.Operator).AfterUntil(r.at, r.top, eval.Query{Call: fail}, func(work progress.Work) bool {
		return r.mayCreate(work) || !mayGoOn && r.isBeyondStatus(work)
	})
	handled[handling{handler.Site(), nil, r.kind}] = missing.StoppedWithin(handler.Frame)
	if !missing.NeverRetries() || r.precedesPrimary() || progress.About(r.Operator).FollowsOwnDeletion(r.controller, r.at, r.top) || r.endsForLackOfOwner(missing) {
		return
	}
	isPrimary := slices.ContainsFunc(watches, func(w *controllers.Watch) bool { return w.Primary })
	stops := missing.EndsIdle() && !slices.ContainsFunc(missing.Work, r.isBeyondStatus)
	if !stops && !mayGoOn {
		return
	}
	found := progress.About(r.Operator).AfterUntil(r.at, r.top, eval.Query{}, func(work progress.Work) bool {
		return stops && work.Writes && !slices.Contains(missing.Work, work) && r.isOtherWork(work)
	})
	waits := stops && (isPrimary || slices.ContainsFunc(found.Beyond(missing), r.isOtherWork))
	if !waits && (!mayGoOn || !r.decidesWrite(missing, found)) || !progress.About(r.Operator).RunsNormally(r.at, r.top) {
		return
	}
	var finding *check.Finding
	switch site := r.callSite(); {
	case len(watches) > 0:
		finding = r.Report(site, r.kind.String(), "%s is read as %s but watched as %s, so the read can miss a new object and no event will follow; "+
			"read it as it is watched, or requeue on NotFound", r.kind.Name, r.kind.Form, watchedForm(watches[0], r.kind)).Note(watches[0].At, "the watch has an informer of its own")
	case waits:
		finding = r.Report(site, r.kind.String(), "a missing %s ends the reconcile with no error and no requeue, and the controller does not watch that kind, "+
			"so nothing happens when it appears; watch it, or return RequeueAfter", r.kind.Name)
	default:
		finding = r.Report(site, r.kind.String(), "whether a %s exists decides what is written, but the controller neither watches that kind nor requeues, "+
			"so nothing happens when it appears; watch it, or return RequeueAfter", r.kind.Name)
	}
	finding.Withdrawn = filters.About(r.Operator).IsResynced(r.controller)
	finding.Via(r.at, r.top).Note(r.at, "the read returns NotFound").
		Note(missing.Outcomes[slices.IndexFunc(missing.Outcomes, progress.IsIdle)].Return, "Reconcile returns no error and no requeue").
		Note(r.controller.SetUp, "the controller is set up here")
}

func watchedForm(w *controllers.Watch, kind kinds.Kind) kinds.Form {
	return w.Kinds.List[slices.IndexFunc(w.Kinds.List, kind.Is)].Form
}

func (r read) usesOtherInformer(watches []*controllers.Watch) bool {
	if r.at.Library().Style != library.RuntimeClient || slices.ContainsFunc(watches, func(w *controllers.Watch) bool { return watchedForm(w, r.kind) == r.kind.Form }) {
		return false
	}
	// In a library the client is seldom known, but a client.Client is the manager's as a rule.
	source := r.Managers.ReadSource(r.at, r.kind)
	return source == requests.Cached || source == requests.UnknownSource && !r.Code.IsBinary() && r.kind.Form != kinds.Unstructured &&
		slices.Contains(r.at.Arg(0).Type().Methods, "Update")
}

func (r read) mayCreate(work progress.Work) bool {
	if !work.Writes {
		return false
	}
	if role := work.At.Role(); role != library.Request && role != library.CreateOrUpdate {
		return work.At.Instr().Op != summary.Send && work.At.Instr().Mode != summary.Defer && work.At.Frame.Within(r.callSite().Frame) && r.callSite().Frame != r.top
	}
	kinds := r.Requests.KindsOf(work.At)
	return work.At.Library().Verb != "delete" && !work.At.Library().Status && (kinds.Open || kinds.Has(r.kind))
}

// isBeyondStatus reports whether work is more than saying in the status what is awaited.
func (r read) isBeyondStatus(work progress.Work) bool {
	if work.At.Role() == library.Request && !work.Writes {
		primary, _ := r.controller.Primary()
		return !r.Requests.KindsOf(work.At).Has(primary) && !code.IsDeferred(work.At, r.top)
	}
	return !work.At.Library().Status && !code.IsDeferred(work.At, r.top)
}

// isOtherWork reports whether work is more than changing or deleting the missing object, which needs no waiting for.
func (r read) isOtherWork(work progress.Work) bool {
	if work.At.Role() != library.Request {
		return work.At.Role() != library.None || !work.At.Instr().IsCall() || len(r.Code.Callees(work.At).Frames) > 0
	}
	return work.At.Library().Verb != "delete" && !r.Requests.KindsOf(work.At).Has(r.kind)
}

func (r read) decidesWrite(missing, found *progress.Continuation) bool {
	if !slices.ContainsFunc(found.Writes(), r.isOtherWork) || len(missing.Beyond(found)) > 0 {
		return false
	}
	return slices.ContainsFunc(found.Edits, func(edit progress.Edit) bool { return !slices.Contains(missing.Edits, edit) })
}

// callSite returns the read itself or, if that is in a shared helper, the call of the helper.
func (r read) callSite() flow.Ref {
	site := r.at
	for site.Frame != r.top && r.isShared(site.Frame.Func) && !strings.HasSuffix(site.Frame.Func.Sig.Name, "("+library.Result+",error)") {
		site = site.Frame.Caller
	}
	return site
}

// isShared reports whether a function has several callers in the reconciler's package and its imports.
// Those are the same from whichever package the controller is seen, so that all report one place.
func (r read) isShared(f *program.Func) bool {
	visible := r.Code.WithImports(r.top.Func.Pkg)
	return len(slices.DeleteFunc(slices.Clone(r.Code.Calls(f)), func(call program.Site) bool {
		return !visible[call.Func.Pkg] && call.Func.Pkg != f.Pkg
	})) > 1
}
