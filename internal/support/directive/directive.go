// Package directive reads the comments that suppress findings, and matches findings to them:
//
//	//opvet:ignore <check>[,<check>] <reason>
//	//nolint:opvet
//
// An //opvet:ignore after code covers its own line, and on a line of its own covers the line below
// its block of comments. If a function starts on the covered line, it covers the whole function.
// A //nolint:opvet covers what it does in golangci-lint.
package directive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/support/suggest"
)

// Check is the name under which malformed and unused directives are reported.
const Check = "directive"

const usage = "//opvet:ignore <check> <reason>"

// Directive is one suppression comment. It is plain data, so that it can travel in facts.
type Directive struct {
	File      string // base name
	Line, Col int
	// From and To are the first and last line covered.
	From, To int
	// Func is the top-level function around the comment, as "Name" or "Type.Name".
	Func string
	// Nolint marks //nolint:opvet, which covers every check and needs no reason.
	Nolint bool
	// Opening is the comment up to and including its verb: "//opvet:ignore", unless misspelt.
	Opening string
	Checks  []string
	Reason  string
}

// Problem is a directive that is malformed or suppresses nothing.
type Problem struct {
	Directive
	Message string
	// Subject names the problem without a position, for baselines and fingerprints.
	Subject string
}

// Suppresses reports whether d silences a finding of the check at a line of a file of d's package.
// A directive without a reason silences nothing.
func (d Directive) Suppresses(check, file string, line int) bool {
	if d.File != file || line < d.From || line > d.To {
		return false
	}
	return d.Nolint || d.complete() && slices.Contains(d.Checks, check)
}

func (d Directive) complete() bool {
	return d.Opening == ignoreOpening && len(d.Checks) > 0 && d.Reason != ""
}

// Malformed returns one problem for each directive that is not of the form
// "//opvet:ignore <check> <reason>" with checks among known.
func Malformed(directives []Directive, known []string) []Problem {
	var problems []Problem
	for _, d := range directives {
		if subject, message := d.fault(known); message != "" {
			problems = append(problems, Problem{Directive: d, Message: message, Subject: subject})
		}
	}
	return problems
}

func (d Directive) fault(known []string) (subject, message string) {
	switch {
	case d.Nolint:
		return "", ""
	case d.Opening != ignoreOpening:
		return "malformed", fmt.Sprintf("%q is not a directive; write %s", d.Opening, usage)
	case len(d.Checks) == 0:
		return "no check", "//opvet:ignore names no check; write " + usage
	}
	for _, name := range d.Checks {
		if slices.Contains(known, name) {
			continue
		}
		hint := "`opvet list` names the checks"
		if closest, ok := suggest.Closest(name, known); ok {
			hint = fmt.Sprintf("did you mean %q?", closest)
		}
		return "unknown " + name, fmt.Sprintf("//opvet:ignore names the unknown check %q; %s", name, hint)
	}
	if d.Reason == "" {
		checks := strings.Join(d.Checks, ",")
		return "no reason " + checks, fmt.Sprintf("//opvet:ignore %s gives no reason, so it suppresses nothing; add one after the check's name", checks)
	}
	return "", ""
}
