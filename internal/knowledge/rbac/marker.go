package rbac

import (
	"strconv"
	"strings"
	"text/scanner"

	"github.com/opvet/opvet/internal/summary"
)

const prefix = "+kubebuilder:rbac:"

// Parse reads a marker as controller-gen does.
func Parse(marker summary.Marker) Rule {
	rule := Rule{Pos: marker.Pos, Marker: marker.Text}
	switch {
	case !strings.HasPrefix(marker.Text, "//"):
		rule.Ignored = "it is in a /* */ comment"
	case marker.Attached:
		rule.Ignored = "it belongs to a declaration; it must stand outside, before a blank line"
	}
	for _, argument := range arguments(marker.Text) {
		switch argument.name {
		case "groups":
			rule.Groups = argument.items
		case "resources":
			rule.Resources = argument.items
		case "verbs":
			rule.Verbs = argument.items
		case "resourceNames":
			rule.ResourceNames = argument.items
		case "urls":
			rule.URLs = argument.items
		case "namespace":
			rule.Namespace = strings.Join(argument.items, "")
			rule.Namespaced = rule.Namespace != ""
		}
	}
	for i, group := range rule.Groups {
		if group == "core" {
			rule.Groups[i] = ""
		}
	}
	return rule
}

// argument is name=a;b or name={a,b}.
type argument struct {
	name  string
	items []string
	// end is the offset after its last item, if that is written bare; otherwise 0.
	end int
}

// arguments splits a marker into Go's tokens, as controller-gen does: a quoted text is one item, whatever it holds.
func arguments(comment string) (all []argument) {
	start := strings.Index(comment, prefix) + len(prefix)
	var s scanner.Scanner
	s.Init(strings.NewReader(strings.TrimSuffix(comment[start:], "*/")))
	s.Mode = scanner.GoTokens &^ (scanner.ScanFloats | scanner.ScanChars)
	s.Error = func(*scanner.Scanner, string) {}

	var current argument
	var item string
	var inValue, inBraces, quoted bool
	for {
		token := s.Scan()
		endsArgument := token == scanner.EOF || token == ',' && !inBraces
		switch {
		case endsArgument || token == ';' || token == ',' || token == '}':
			if item != "" || quoted {
				current.items = append(current.items, item)
			}
			item, quoted, inBraces = "", false, inBraces && token != '}'
		case !inValue:
			if inValue = token == '='; !inValue {
				current.name += s.TokenText()
			}
		case token == '{':
			inBraces = true
		case token == scanner.String || token == scanner.RawString:
			item, _ = strconv.Unquote(s.TokenText())
			quoted, current.end = true, 0
		default:
			if item += s.TokenText(); !inBraces {
				current.end = start + s.Pos().Offset
			}
		}
		if endsArgument {
			all, current, inValue = append(all, current), argument{}, false
		}
		if token == scanner.EOF {
			return all
		}
	}
}

// String writes the rule as a marker, without the slashes.
func (r Rule) String() string {
	var parts []string
	add := func(name string, items ...string) {
		written := make([]string, len(items))
		for i, item := range items {
			if written[i] = item; item == "" || strings.ContainsAny(item, ",;{}\"` :") || strings.Contains(item, "/*") {
				written[i] = strconv.Quote(item)
			}
		}
		if len(items) > 0 {
			parts = append(parts, name+"="+strings.Join(written, ";"))
		}
	}
	add("groups", r.Groups...)
	if r.Namespace != "" {
		add("namespace", r.Namespace)
	}
	add("resources", r.Resources...)
	add("resourceNames", r.ResourceNames...)
	add("urls", r.URLs...)
	add("verbs", r.Verbs...)
	return prefix + strings.Join(parts, ",")
}

// Extend returns the text to insert at this marker, and where, so that another rule is granted too.
// A marker that is about more than that rule's resource is given a new one beside it.
func (r Rule) Extend(more Rule) (at summary.Pos, text string) {
	at = r.Pos
	same := r
	same.Verbs = more.Verbs
	for _, argument := range arguments(r.Marker) {
		if argument.name == "verbs" && argument.end > 0 && same.String() == more.String() {
			at.Col += argument.end
			return at, ";" + strings.Join(more.Verbs, ";")
		}
	}
	lead, _, _ := strings.Cut(r.Marker, prefix)
	at.Col += len(r.Marker)
	return at, "\n" + strings.Repeat("\t", r.Pos.Col-1) + lead + more.String()
}
