package baseline

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/surface/report"
)

// occurrence is a finding on one path of calls.
type occurrence struct {
	Entry
	finding *report.Finding
	path    report.CallPath
	// siblings are all the occurrences of the finding.
	siblings []*occurrence
	accepted bool
	// rivals took the entry that this one fits too.
	rivals []*occurrence
}

// Code is the project as it is now. It is asked only about findings that match no entry as they stand.
type Code interface {
	// Declares says whether a module still has a function in a file or, given no function, the file.
	Declares(file, function string) bool
	// FuncAt names the function around a place.
	FuncAt(report.Location) string
}

// Filter returns the findings that the baseline does not accept, and its entries that nothing used.
func (b Baseline) Filter(findings []report.Finding, code Code) ([]report.Finding, Baseline) {
	if len(b) == 0 {
		return findings, nil
	}
	byFinding := make([][]*occurrence, len(findings))
	byIdentity, byCheck := map[report.Identity][]*occurrence{}, map[string][]*occurrence{}
	for i := range findings {
		for _, path := range pathsOf(findings[i]) {
			o := &occurrence{Entry: entryOf(findings[i], path), finding: &findings[i], path: path}
			byFinding[i], byIdentity[o.Identity] = append(byFinding[i], o), append(byIdentity[o.Identity], o)
		}
		for _, o := range byFinding[i] {
			o.siblings = byFinding[i]
		}
	}

	// Entries are spent on the surest matches first, so that what is left over is what is new.
	unused := maps.Clone(b)
	entries := slices.SortedFunc(maps.Keys(b), compare)
	for _, fits := range []likeness{samePath, anyPath} {
		for _, entry := range entries {
			unused.spend(entry, byIdentity[entry.Identity], fits)
		}
	}
	for _, o := range slices.Concat(byFinding...) {
		if !o.accepted {
			byCheck[o.Check] = append(byCheck[o.Check], o)
		}
	}
	for _, entry := range entries {
		unused.spend(entry, byCheck[entry.Check], kindIsNowKnown)
	}
	for _, onPath := range []likeness{wasCalledFrom, anyPath} {
		for _, entry := range entries {
			unused.spend(entry, byCheck[entry.Check], func(old Entry, now *occurrence) bool {
				return old.Subject == now.Subject && onPath(old, now) && movedAlongItsPath(old, now, code)
			})
		}
	}
	// While its function is still there, a finding that has gone was mended, and excuses no other.
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		return unused[e] == 0 || len(byCheck[e.Check]) == 0 || code.Declares(e.File, e.Func)
	})
	for _, renamed := range renames(code) {
		for _, onPath := range []likeness{samePath, anyPath} {
			for _, entry := range entries {
				unused.spend(entry, byCheck[entry.Check], func(old Entry, now *occurrence) bool {
					return onPath(old, now) && sameSubject(old, now) && renamed(old, now)
				})
			}
		}
	}

	var fresh []report.Finding
	for _, occurrences := range byFinding {
		if i := slices.IndexFunc(occurrences, func(o *occurrence) bool { return !o.accepted }); i >= 0 {
			fresh = append(fresh, occurrences[i].asNew())
		}
	}
	return fresh, unused
}

// likeness says whether an accepted entry may stand for a present one.
type likeness func(old Entry, now *occurrence) bool

func samePath(old Entry, now *occurrence) bool { return old.Via == now.Via }

// anyPath lets callers be renamed, split or joined, as long as they get no more.
func anyPath(Entry, *occurrence) bool { return true }

// kindIsNowKnown is for version 1 entries, which say "object" or "secrets" where opvet did not know the kind.
func kindIsNowKnown(old Entry, now *occurrence) bool {
	isKind := token.IsExported // only a kind starts with a capital
	sameFunction := old.File == now.File && old.Func == now.Func
	return old.Via == AnyPath && sameFunction && !isKind(old.Subject) && isKind(now.Subject)
}

func wasCalledFrom(old Entry, now *occurrence) bool {
	return slices.Contains(strings.Split(old.Via, viaSeparator), now.Func)
}

// movedAlongItsPath is for a fault that is reported in a helper while that has one caller, and at the calls once
// it has several; and for code that was taken out into a helper.
func movedAlongItsPath(old Entry, now *occurrence, code Code) bool {
	callers := now.path.Callers
	if slices.Contains(callers, old.Func) {
		return callers[len(callers)-1] == old.Func
	}
	return old.Func != now.Func && slices.ContainsFunc(now.path.Related, func(step report.Step) bool {
		return strings.HasSuffix(filepath.ToSlash(step.Path), "/"+old.File) && code.FuncAt(step.Location) == old.Func
	})
}

// renames are the ways in which a function may have gone, from the likeliest.
func renames(code Code) []likeness {
	sameFile := func(old Entry, now *occurrence) bool { return old.File == now.File }
	sameMethod := func(old Entry, now *occurrence) bool { return method(old.Func) == method(now.Func) }
	fileIsGone := func(old Entry, _ *occurrence) bool { return !code.Declares(old.File, "") }
	sameFolder := func(old Entry, now *occurrence) bool { return path.Dir(old.File) == path.Dir(now.File) }
	both := func(a, b likeness) likeness {
		return func(old Entry, now *occurrence) bool { return a(old, now) && b(old, now) }
	}
	return []likeness{
		func(old Entry, now *occurrence) bool { return old.Func == now.Func }, // it moved, or its file did
		both(sameFile, sameMethod), // its receiver was renamed
		sameFile,                   // it was renamed
		both(sameFolder, sameMethod),
		both(fileIsGone, sameMethod),
		both(fileIsGone, sameFolder),
		fileIsGone,
	}
}

func method(function string) string { return function[strings.LastIndexByte(function, '.')+1:] }

// sameSubject allows for a subject that names the receiver.
func sameSubject(old Entry, now *occurrence) bool {
	before, _, _ := strings.Cut(old.Func, ".")
	after, _, _ := strings.Cut(now.Func, ".")
	isMethod := before != old.Func
	return old.Subject == now.Subject || isMethod && strings.Replace(old.Subject, before, after, 1) == now.Subject
}

// spend accepts as many of the candidates that fit as the entry has left.
func (b Baseline) spend(entry Entry, candidates []*occurrence, fits likeness) {
	if b[entry] == 0 {
		return
	}
	var taken []*occurrence
	for _, o := range candidates {
		switch {
		case o.accepted || !fits(entry, o):
		case b[entry] == 0:
			o.rivals = taken
		default:
			o.accepted, taken = true, append(taken, o)
			if entry.Via == AnyPath {
				for _, sibling := range o.siblings {
					sibling.accepted = true
				}
			}
			if b[entry]--; b[entry] == 0 {
				delete(b, entry)
			}
		}
	}
}

// asNew returns the finding as it reads on this path, with what else may be the new part.
func (o *occurrence) asNew() report.Finding {
	f := *o.finding
	note := func(at report.Location, format string, args ...any) {
		at.EndLine, at.EndColumn = 0, 0
		step := report.Step{Location: at, Message: fmt.Sprintf(format, args...)}
		if !slices.Contains(f.Related, step) {
			f.Related = append(slices.Clip(f.Related), step)
		}
	}
	if slices.ContainsFunc(o.siblings, func(sibling *occurrence) bool { return sibling.accepted }) {
		f.Message, f.Related = o.path.Message, o.path.Related
		note(f.Location, "the fault here is old, but it is now reached from %s as well", cmp.Or(o.Via, "elsewhere"))
	}
	// Without lines, there is no telling which of several alike is the new one.
	for _, rival := range o.rivals {
		if rival.finding != o.finding {
			note(rival.finding.Location, "a %s finding just like it, taken for the old one", f.Check)
		}
	}
	return f
}
