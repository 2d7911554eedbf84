package managers

import (
	"regexp"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// SelectorKeys lists the known keys that a call makes a selector for.
func (m *Model) SelectorKeys(made flow.Origin) (keys []string) {
	form := library.Detail(made.Instr().Name, library.Selector)
	if made.Role() != library.FieldSelector && form == "" && !library.IsLabelSelector(made.Instr().Name) {
		return nil
	}
	subject := made.Subject()
	switch {
	case subject.Instr().Type.Class == summary.Map:
		keys, _ = m.Strings(subject.Select(flow.Key))
	case form == "all": // fields.AndSelectors(...)
		for _, part := range m.Origins(subject.Select(flow.Elem)) {
			if part.Site() != made.Site() {
				keys = append(keys, m.SelectorKeys(part)...)
			}
		}
	case form == "text": // "spec.nodeName=" + name
		for _, text := range m.leadingTexts(subject.Whole()) {
			for _, term := range selectorTerm.FindAllStringSubmatch(text, -1) {
				keys = append(keys, term[1])
			}
		}
	default:
		keys, _ = m.Strings(subject.Whole())
	}
	return keys
}

var selectorTerm = regexp.MustCompile(`(?:^|,)\s*([\w./-]+)\s*!?=`)

// leadingTexts lists the constants that a string may start with, or be formatted from.
func (m *Model) leadingTexts(text flow.Value) (texts []string) {
	for _, origin := range m.Origins(text) {
		first := origin.Ref
		for first.Instr().Op == summary.BinOp || first.Role() == library.Format && len(first.Args()) > 0 {
			first = first.Arg(0)
		}
		if first.Instr().Op == summary.Const {
			texts = append(texts, first.Instr().Name)
		}
	}
	return texts
}
