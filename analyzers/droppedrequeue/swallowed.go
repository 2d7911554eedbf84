package droppedrequeue

import (
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
)

// reportSwallowed reports the places that answer a failed request by ending the reconcile in success.
func reportSwallowed(pass *check.Pass, r *progress.Reconcile) {
	type attempt struct {
		handler code.Step
		reason  string
	}
	tried := map[attempt]bool{}
	for _, request := range r.Requests() {
		for _, reason := range failuresOf(pass, r, request) {
			// Of the requests whose errors reach the same handler, one is enough.
			handler := r.Handler(request.At, reason)
			if !handler.Valid() || tried[attempt{handler, reason}] {
				continue
			}
			tried[attempt{handler, reason}] = true
			if at := swallowedAt(pass, r, request, handler, reason); at.Valid() {
				reportFailure(pass, r, request, at, "%s ends the reconcile here with no error and no requeue, "+
					"so it is not tried again; return the error", describe(pass, reason, request.At, at))
				break
			}
		}
	}
}

// failuresOf lists the reasons for which a request may fail and need another try.
func failuresOf(pass *check.Pass, r *progress.Reconcile, request progress.Work) []string {
	// A cache that has synced fails only with NotFound.
	mayBeCached := !request.Writes && pass.Requests.ClientSource(request.At) != requests.Live
	if mayBeCached || r.IsEvent(request) || r.FollowsOwnDeletion(request.At) || r.IsRepeatedByClock(request.At) {
		return nil
	}
	// After a conflict on a watched kind, the write that won brings an event.
	kind, known := r.KindsOf(request).One()
	isUnwatched := known && !r.Controller.Open() && len(r.Controller.WatchesOf(kind)) == 0
	if isUnwatched && request.Writes && pass.Requests.CanConflict(request.At) {
		return []string{progress.Unavailable, progress.Conflict}
	}
	return []string{progress.Unavailable}
}

// swallowedAt returns the place at which a request's error ends, if nothing is tried again or done instead.
func swallowedAt(
	pass *check.Pass, r *progress.Reconcile, request progress.Work, handler code.Step, reason string,
) code.Step {
	if request.Deferred {
		if !request.Writes || reason != progress.Unavailable {
			return code.Step{}
		}
		// A deferred clean-up whose failure is only logged is best effort.
		isMeant := savesStatus(r, request) && r.IsAlwaysTried(request.At, handler) || r.IsKeptForReturn(request.At)
		if isMeant && pass.Yes(r.DropsDeferredFailure(request.At, reason)) {
			return handler
		}
		return code.Step{}
	}
	failure := r.IfFails(request.At, reason, func(work progress.Work) bool {
		// A status write on the way out, which records the failure, is no going on. Any other is a second try.
		recordsFailure := work.OnFailure && (work.Status || !work.Writes)
		isNextRound := r.IsInLoop(handler) && r.LeadsTo(handler, work)
		isAside := work.Deferred || controllers.IsFrameworks(work.At, r.Top)
		return !isAside && !recordsFailure && !isNextRound
	})
	if !failure.Exit.Valid() || !failure.IsNoticed() || !pass.Yes(failure.EndsIdle()) || failure.FailsAnyway() {
		return code.Step{}
	}
	if failure.Causes(failure.Exit) {
		return failure.Exit
	}
	// if err := r.release(ctx); err != nil { log.Error(err, "...") }; return ctrl.Result{}, err
	call := request.At.Chain(failure.Exit.Frame)[0]
	isShadowed := !r.IsInLoop(call) && failure.ReturnsOtherError()
	// A status that is saved on the way out, as a rule to say why, is best effort.
	isNoExtra := !request.Status && !request.Helper && isWholeJob(r, handler)
	if request.Writes && reason == progress.Unavailable && (isShadowed || isNoExtra) {
		return call
	}
	return code.Step{}
}

func savesStatus(r *progress.Reconcile, request progress.Work) bool {
	return (request.Status || request.Helper) && r.IsOnPrimary(request)
}

// isWholeJob reports whether a call leads to every write of the reconcile.
func isWholeJob(r *progress.Reconcile, call code.Step) bool {
	return !slices.ContainsFunc(r.Requests(), func(work progress.Work) bool {
		return work.Writes && !r.IsEvent(work) && !r.LeadsTo(call, work)
	})
}

// reportWorker reports a hand-written worker that does not put a key back after a failed run.
func reportWorker(pass *check.Pass, r *progress.Reconcile) {
	at := slices.IndexFunc(r.Requests(), func(request progress.Work) bool {
		return r.Controller.HasWorker() && len(failuresOf(pass, r, request)) > 0 &&
			!r.Handler(request.At, progress.Unavailable).Valid()
	})
	if at >= 0 && pass.No(r.RetriesErrors()) {
		reportFailure(pass, r, r.Requests()[at], r.Top.Caller, "the worker does not add the key again when %s fails, "+
			"so an API error is never retried; call AddRateLimited on an error", code.FuncName(r.Top))
	}
}

func reportFailure(pass *check.Pass, r *progress.Reconcile, request progress.Work, at code.Step, format, what string) {
	finding := pass.Report(at, "swallowed", format, what).Via(request.At, r.Top).
		Note(request.At,
			"a request that can fail: the %s of %s", code.CallName(request.At), pass.Requests.KindName(request.At))
	finding.Withdrawn = filters.About(pass.Operator).IsResynced(r.Controller)
}

// describe names the failure that a place answers. Of a helper's requests, this one is only an example.
func describe(pass *check.Pass, reason string, request, at code.Step) string {
	direct, indirect := "a failure", "an API error"
	if reason == progress.Conflict {
		direct, indirect = "a conflict", "a conflict"
	}
	for _, step := range request.Chain(at.Frame)[1:] {
		if !step.Frame.Func.IsLiteral() {
			return indirect + " in " + code.FuncName(step.Frame)
		}
	}
	return direct + " of the " + code.CallName(request) + " of " + pass.Requests.KindName(request)
}
