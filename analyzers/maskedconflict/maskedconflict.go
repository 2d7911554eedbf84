package maskedconflict

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/attempts"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "maskedconflict", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, retry := range attempts.About(pass.Operator).Retries() {
		if retry.At.Role() == library.Poll || !pass.Requests.CanConflict(retry.Write) {
			continue
		}
		ending := replay(pass, retry)
		kind := pass.Requests.KindName(retry.Write)
		var finding *check.Finding
		switch {
		case ending.retried || pass.Code.Machine.Cut:
			continue
		case ending.hider.Valid():
			finding = pass.Report(ending.hider, "hidden", "this error hides a conflict on the %s from the retry around it, so nothing is retried and "+
				"the conflict fails the whole pass; return the API error itself, or wrap it with %%w", kind)
			finding.Fix = wrapFix(ending.hider, ending.operands[ending.hider])
		case ending.success.Valid() && retry.Alone && !ending.tested:
			finding = pass.Report(ending.success, "dropped", "after a conflict on the %s this returns nil, so the retry ends in success with "+
				"the write lost; return the error of the write", kind)
		default:
			continue
		}
		finding.Note(retry.At, "the retry waits for a conflict").Via(retry.Write, retry.Attempt).Note(retry.Write, "the write conflicts")
	}
}

// ending is how an attempt ends when its write conflicts.
type ending struct {
	// retried is set if there can be another attempt, and tested if the code sees the conflict itself.
	retried, tested bool
	// hider makes the error that hides the conflict, and success returns nil in its place.
	hider, success flow.Ref
	// operands has, for each Errorf, the number of the operand that is the conflict.
	operands map[flow.Ref]int
}

func replay(pass *check.Pass, retry *attempts.Retry) ending {
	e := ending{operands: map[flow.Ref]int{}}
	conflict := pass.Code.Machine.Error(library.Conflict)
	attempts.About(pass.Operator).Replay(retry, conflict, eval.Query{
		Call: func(s *eval.State, call *eval.Call) {
			switch {
			case s.Marks&attempts.Failed == 0:
			case retry.IsWrite(call.At) && !retry.IsLoop && call.At.Frame.Within(retry.Attempt):
			case retry.IsWrite(call.At):
				e.retried = true
				s.End()
			case call.Role == library.Errorf:
				operands, _ := call.Args[1].Items()
				e.operands[call.At] = 1 + slices.IndexFunc(operands, func(operand *eval.Val) bool { cause, _ := operand.Cause(); return cause != nil })
			case call.Role == library.TestError && call.Text == library.Conflict:
				cause, hider := call.Args[0].Cause()
				if e.tested = e.tested || cause != nil && hider == nil; hider != nil && retry.IsLoop {
					e.hider = hider.Ref
				}
			}
		},
		Return: func(s *eval.State, at flow.Ref, _ []*eval.Val) {
			if at.Frame.Func == retry.Attempt.Func {
				s.Remember(eval.Note{Topic: "return", At: at})
			}
		},
		Attempt: func(s *eval.State, at flow.Ref, results []*eval.Val, again bool) {
			err := results[len(results)-1]
			exit, _ := s.Note(nil, "return")
			switch _, hider := err.Cause(); {
			case again || !pass.Code.Machine.Accepts(s, at, conflict):
				e.retried = true
			case hider != nil:
				e.hider = hider.Ref
			case err == eval.Nil:
				e.success = exit.At
			}
			s.End()
		},
	})
	return e
}

// wrapFix turns the verb of an operand, counted from 1, into %w.
func wrapFix(errorf flow.Ref, operand int) *check.Fix {
	if operand == 0 || !library.WrapsWithVerb(errorf.Instr().Name) {
		return nil
	}
	literal, start := errorf.Arg(0).Instr().Owner, errorf.Arg(0).Pos()
	verbs := slices.DeleteFunc(eval.Verbs.FindAllStringIndex(literal, -1), func(verb []int) bool { return literal[verb[0]:verb[1]] == "%%" })
	if operand > len(verbs) || strings.Contains(literal, "%w") || strings.Contains(literal, "\n") {
		return nil
	}
	verb, end := verbs[operand-1], start
	if text := literal[verb[0]:verb[1]]; text != "%v" && text != "%s" {
		return nil
	}
	start.Col, end.Col = start.Col+verb[0], end.Col+verb[1]
	return &check.Fix{Message: "Wrap the error with %w", Edits: []check.Edit{{Start: start, End: end, Text: "%w"}}}
}
