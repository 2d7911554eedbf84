package report

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/checkdoc"
)

// object spares a struct for each of the format's many nested, written-once objects.
type object = map[string]any

// sarifLog is a log that is being written.
type sarifLog struct {
	Run
	rules       []*checkdoc.Doc
	files       sources
	occurrences map[Identity]int
	lineHashes  map[string][]string // by path
}

// SARIF writes a SARIF 2.1.0 log. rules document the checks that ran.
func (r Run) SARIF(w io.Writer, version string, rules []*checkdoc.Doc) error {
	log := sarifLog{r, rules, r.sources(), map[Identity]int{}, map[string][]string{}}
	descriptors, results := []object{}, []object{}
	for _, doc := range rules {
		descriptors = append(descriptors, rule(doc))
	}
	for _, f := range r.Findings {
		results = append(results, log.result(f))
	}
	return WriteJSON(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name": "opvet", "version": version, "informationUri": "https://github.com/opvet/opvet",
				"rules": descriptors,
			}},
			"invocations": []object{{
				"executionSuccessful": len(r.Problems) == 0, "toolExecutionNotifications": log.notifications(),
			}},
			"columnKind": "utf16CodeUnits",
			"results":    results,
			"properties": object{"requests": r.Coverage.Requests, "resolved": r.Coverage.Resolved},
		}},
	})
}

func rule(doc *checkdoc.Doc) object {
	level := cmp.Or(doc.Check.Severity, check.Warning).String()
	return object{
		"id":                   doc.Check.Name,
		"name":                 doc.Check.Name,
		"shortDescription":     object{"text": doc.Summary},
		"fullDescription":      object{"text": doc.Summary},
		"help":                 object{"text": doc.Text(terminal.Style{}.Bold), "markdown": doc.Markdown(2)},
		"helpUri":              check.HelpURL(doc.Check.Name),
		"defaultConfiguration": object{"level": level},
		"properties": object{
			"tags": []string{"correctness", "kubernetes"},
			// Code scanning has its own word for the lowest level.
			"problem.severity": strings.Replace(level, "note", "recommendation", 1),
		},
	}
}

func (s sarifLog) notifications() []object {
	notifications := []object{}
	for _, problem := range s.Problems {
		notifications = append(notifications, object{"level": "error", "message": message(problem)})
	}
	level := "note"
	if s.UnresolvedFails {
		level = "warning"
	}
	for _, place := range s.Coverage.Unresolved {
		notifications = append(notifications, object{
			"descriptor": object{"id": "unresolved"}, "level": level, "message": message(place.Message),
			"locations": []object{{"physicalLocation": s.physical(place.Location)}},
		})
	}
	return notifications
}

func (s sarifLog) result(f Finding) object {
	result := object{
		"ruleId":              f.Check,
		"level":               f.Severity.String(),
		"message":             message(f.Message),
		"locations":           []object{{"physicalLocation": s.physical(f.Location)}},
		"partialFingerprints": s.fingerprints(f),
	}
	if i := slices.IndexFunc(s.rules, func(doc *checkdoc.Doc) bool { return doc.Check.Name == f.Check }); i >= 0 {
		result["ruleIndex"] = i
	}
	var flow []object
	for _, step := range f.Related {
		location := object{"physicalLocation": s.physical(step.Location), "message": message(step.Message)}
		flow = append(flow, object{"location": location})
	}
	if len(flow) > 0 {
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": flow}}}}
	}
	if f.Fix != nil {
		result["fixes"] = []object{s.fix(f.Fix)}
	}
	return result
}

func (s sarifLog) fix(fix *Fix) object {
	var replacements []object
	for _, edit := range fix.Edits {
		replacements = append(replacements, object{
			"deletedRegion": s.region(edit.Location), "insertedContent": object{"text": edit.Text},
		})
	}
	change := object{"artifactLocation": s.artifact(fix.Edits[0].Location), "replacements": replacements}
	return object{"description": message(fix.Message), "artifactChanges": []object{change}}
}

func (s sarifLog) physical(at Location) object {
	// Code scanning wants an end everywhere. A step goes to the end of its line.
	if at.EndLine == 0 {
		_, rest, _ := s.files.split(at.Path, at.Line, at.Column)
		at.EndLine, at.EndColumn = at.Line, at.Column+len(rest)
	}
	return object{"artifactLocation": s.artifact(at), "region": s.region(at)}
}

func (s sarifLog) artifact(at Location) object {
	uri := url.URL{Path: at.fromRoot(s.Root)}
	return object{"uri": uri.String(), "uriBaseId": "%SRCROOT%"}
}

func (s sarifLog) region(at Location) object {
	inUTF16 := func(line, column int) int {
		if before, _, ok := s.files.split(at.Path, line, column); ok {
			return len(utf16.Encode([]rune(strings.TrimPrefix(before, "\ufeff")))) + 1
		}
		return max(column, 1)
	}
	return object{
		"startLine": max(at.Line, 1), "startColumn": inUTF16(at.Line, at.Column),
		"endLine": max(at.EndLine, 1), "endColumn": inUTF16(at.EndLine, at.EndColumn),
	}
}

// In a SARIF message, brackets make a link and braces a placeholder.
var messageText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func message(text string) object { return object{"text": messageText.Replace(text)} }
