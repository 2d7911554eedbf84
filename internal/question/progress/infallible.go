package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/requests"
)

// NeedsImpossibleError reports whether a step runs only after an error that a sound operator does not
// meet: none at all, one from setting an owner, or one from a cache, which fails only when a Get finds nothing.
func (r *Reconcile) NeedsImpossibleError(at code.Step) bool { return r.needsImpossibleError(at, nil) }

// needsImpossibleError looks only at the functions that a caller, if one is given, runs.
func (r *Reconcile) needsImpossibleError(at code.Step, caller *code.Frame) bool {
	chain := at.Chain(r.Top)
	if caller != nil {
		chain = at.Chain(caller)[1:]
	}
	var passed []flow.Guard // a caller's tests hold too: if IsNotFound(err) { return nil }; return wrap(err)
	for _, step := range chain {
		guards := nearestErrorTests(step)
		passed = append(passed, guards...)
		for _, guard := range guards {
			if err, isSet := errorTested(guard); isSet && r.isImpossible(err, passed) {
				return true
			}
		}
	}
	return false
}

// nearestErrorTests lists the tests of errors that a step lies behind, back to the last error that was not set.
func nearestErrorTests(at code.Step) (tests []flow.Guard) {
	for guard := range at.Dominating() {
		err, isSet := errorTested(guard)
		if !err.Valid() {
			continue
		}
		if cond, _ := unnegated(guard); !isSet && cond.Role() != library.TestError {
			break
		}
		tests = append(tests, guard)
	}
	return tests
}

// isImpossible reports whether an error cannot be set, and also pass the guards.
func (r *Reconcile) isImpossible(err code.Step, guards []flow.Guard) bool {
	for _, origin := range r.LocalOrigins(code.LastStored(err).Whole()) {
		if origin.IsUnset() || origin.Role() == library.SetOwner {
			continue
		}
		// if err != nil { return fmt.Errorf("reading the note: %w", err) }, in a helper
		isMade := origin.Role() == library.Errorf || origin.Role() == library.WrapError
		isInHelper := origin.Frame != err.Frame && origin.Frame.Within(err.Frame)
		if isMade && isInHelper && r.needsImpossibleError(origin.Ref, err.Frame) {
			continue
		}
		guards := slices.Clone(guards)
		for step := range origin.Route() {
			if step.Frame != err.Frame { // if apierrors.IsNotFound(err) { return nil, nil }; return nil, err
				guards = append(guards, nearestErrorTests(step)...)
			}
		}
		if !r.isImpossibleFrom(origin.Ref, guards) {
			return false
		}
	}
	return true
}

func (r *Reconcile) isImpossibleFrom(call code.Step, guards []flow.Guard) bool {
	switch {
	case call.Role() == library.IgnoreError && call.Library().Text == NotFound: // client.IgnoreNotFound(err)
		return code.Every(r.LocalOrigins(call.Arg(0).Whole()), func(o flow.Origin) bool { return r.mayBeCached(o.Ref) })
	case !r.mayBeCached(call):
		return false
	}
	return slices.ContainsFunc(guards, func(guard flow.Guard) bool {
		isNotFound, err := testsNotFound(guard)
		if !err.Valid() {
			return false
		}
		isTested := slices.ContainsFunc(r.LocalOrigins(code.LastStored(err).Whole()), func(o flow.Origin) bool {
			return o.Ref == call
		})
		return isTested && isNotFound == (call.Library().Verb == "list")
	})
}

// testsNotFound returns the error that a guard tests for NotFound, if any, and whether it is passed when that holds.
func testsNotFound(guard flow.Guard) (bool, code.Step) {
	test, holds := unnegated(guard)
	if test.Role() != library.TestError || test.Library().Text != NotFound {
		return false, code.Step{}
	}
	return holds, test.Arg(0)
}

func (r *Reconcile) mayBeCached(read code.Step) bool {
	if read.Role() != library.Request || !read.Library().IsRead() {
		return false
	}
	if !requests.ReadsObject(read) {
		return read.Library().Style == library.Lister
	}
	kind, _ := r.Operator.Requests.KindsOf(read).One()
	return r.Managers.ReadSource(read, kind) != requests.Live
}
