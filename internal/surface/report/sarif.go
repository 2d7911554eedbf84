package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/checkdoc"
)

// SARIF describes the run that a SARIF log is about.
type SARIF struct {
	Version string
	// Rules document the checks that ran.
	Rules []*checkdoc.Doc
	// Problems are what kept code from being analysed.
	Problems []string
	// Root is the repository's checkout, if known. Files under it are relative to it.
	Root string
}

// object spares a struct for each of the format's many nested, written-once objects.
type object = map[string]any

// Write writes a SARIF 2.1.0 log.
func (s SARIF) Write(w io.Writer, findings []Finding) error {
	rules, notifications, results := []object{}, []object{}, []object{}
	for _, doc := range s.Rules {
		rules = append(rules, rule(doc))
	}
	for _, problem := range s.Problems {
		notifications = append(notifications, object{"level": "error", "message": message(problem)})
	}
	files, occurrences := sources{}, map[Identity]int{}
	for _, f := range findings {
		occurrences[f.Identity]++
		results = append(results, s.result(f, occurrences[f.Identity], files))
	}
	return WriteJSON(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name": "opvet", "version": s.Version, "informationUri": "https://github.com/opvet/opvet", "rules": rules,
			}},
			"invocations": []object{{"executionSuccessful": len(s.Problems) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "utf16CodeUnits",
			"results":     results,
		}},
	})
}

func rule(doc *checkdoc.Doc) object {
	return object{
		"id":                   doc.Check.Name,
		"shortDescription":     object{"text": doc.Summary},
		"fullDescription":      object{"text": doc.Summary},
		"help":                 object{"text": doc.Text(terminal.Style{}.Bold), "markdown": doc.Markdown(2)},
		"defaultConfiguration": object{"level": "warning"},
		"properties":           object{"tags": []string{"correctness", "kubernetes"}},
	}
}

func (s SARIF) result(f Finding, occurrence int, files sources) object {
	result := object{
		"ruleId":              f.Check,
		"level":               "warning",
		"message":             message(f.Message),
		"locations":           []object{{"physicalLocation": s.physical(f.Location, files)}},
		"partialFingerprints": object{"opvet/v1": fingerprint(f.Identity, occurrence)},
	}
	if i := slices.IndexFunc(s.Rules, func(doc *checkdoc.Doc) bool { return doc.Check.Name == f.Check }); i >= 0 {
		result["ruleIndex"] = i
	}
	var flow []object
	for _, step := range f.Related {
		flow = append(flow, object{"location": object{"physicalLocation": s.physical(step.Location, files), "message": message(step.Message)}})
	}
	if len(flow) > 0 {
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": flow}}}}
	}
	return result
}

func (s SARIF) physical(at Location, files sources) object {
	column := at.Column
	if before, _, ok := files.split(at); ok {
		column = len(utf16.Encode([]rune(strings.TrimPrefix(before, "\ufeff")))) + 1
	}
	uri := url.URL{Path: at.fromRoot(s.Root)}
	return object{
		"artifactLocation": object{"uri": uri.String(), "uriBaseId": "%SRCROOT%"},
		"region":           object{"startLine": max(at.Line, 1), "startColumn": max(column, 1)},
	}
}

// In a SARIF message, brackets make a link and braces a placeholder.
var messageText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func message(text string) object { return object{"text": messageText.Replace(text)} }

// fingerprint must never change for "opvet/v1": code scanning would reopen every dismissed alert.
func fingerprint(id Identity, occurrence int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%s", id.Check, id.File, id.Func, id.Subject))
	return fmt.Sprintf("%s:%d", hex.EncodeToString(sum[:16]), occurrence)
}
