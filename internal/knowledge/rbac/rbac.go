// Package rbac reads +kubebuilder:rbac markers, and the roles in manifests.
package rbac

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// Rule is what one marker, or one entry of a role, grants. The core group is "".
type Rule struct {
	summary.Marker
	Groups, Resources, Verbs []string
	// Limited is set when it holds only in one namespace, or for some names.
	Limited bool

	verbsEnd int // in Text
}

const prefix = "+kubebuilder:rbac:"

// Parse reads a marker as controller-gen does.
func Parse(marker summary.Marker) Rule {
	rule := Rule{Marker: marker}
	text := strings.TrimRight(strings.TrimSuffix(marker.Text, "*/"), " \t")
	start := strings.Index(text, prefix) + len(prefix)
	for start < len(text) {
		end := start + argumentLength(text[start:])
		name, value, _ := strings.Cut(text[start:end], "=")
		switch strings.TrimSpace(name) {
		case "groups":
			rule.Groups = list(value)
		case "resources":
			rule.Resources = list(value)
		case "verbs":
			rule.Verbs, rule.verbsEnd = list(value), len(strings.TrimRight(text[:end], "; "))
		case "namespace", "resourceNames":
			rule.Limited = true
		}
		start = end + 1
	}
	for i, group := range rule.Groups {
		if group == "core" {
			rule.Groups[i] = ""
		}
	}
	return rule
}

// argumentLength finds the first comma outside braces and quotes.
func argumentLength(text string) int {
	braced, quoted := false, false
	for i, c := range text {
		switch {
		case c == '"':
			quoted = !quoted
		case c == '{' || c == '}':
			braced = c == '{'
		case c == ',' && !braced && !quoted:
			return i
		}
	}
	return len(text)
}

func list(value string) []string {
	items := strings.Split(strings.ReplaceAll(strings.Trim(value, "{} "), ",", ";"), ";")
	for i, item := range items {
		items[i] = strings.Trim(item, "\"`' ")
	}
	return items
}

// Resource is what a request needs a rule for.
type Resource struct {
	Group string
	// Names are the plurals that it may have; the likeliest comes first.
	Names       []string
	Subresource string
}

// Path is the resource as a marker names it.
func (r Resource) Path() string { return strings.TrimSuffix(r.Names[0]+"/"+r.Subresource, "/") }

// String names the resource as kubectl does.
func (r Resource) String() string {
	return strings.TrimSuffix(strings.TrimSuffix(r.Names[0]+"."+r.Group, ".")+"/"+r.Subresource, "/")
}

// Covers reports whether the rule is about the resource.
func (r Rule) Covers(resource Resource) bool {
	return has(r.Groups, resource.Group) && slices.ContainsFunc(r.Resources, func(path string) bool {
		name, subresource, _ := strings.Cut(path, "/")
		return path == "*" || subresource == resource.Subresource && (name == "*" || slices.Contains(resource.Names, name) ||
			slices.Contains(resource.Names, strings.ReplaceAll(name, "-", "")))
	})
}

func has(items []string, item string) bool {
	return slices.Contains(items, item) || slices.Contains(items, "*")
}

// Missing returns the verbs that no rule grants on the resource.
func Missing(rules []Rule, resource Resource, verbs []string) []string {
	return slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool {
		return slices.ContainsFunc(rules, func(r Rule) bool { return has(r.Verbs, verb) && r.Covers(resource) })
	})
}

// Marker returns the comment that grants the verbs on the resource.
func Marker(resource Resource, verbs []string) string {
	group := resource.Group
	if group == "" {
		group = `""`
	}
	return prefix + "groups=" + group + ",resources=" + resource.Path() + ",verbs=" + strings.Join(verbs, ";")
}

// Grant returns the text to insert, and where, so that the verbs are granted on the resource and on
// nothing else. A rule that is about more than this resource is given a new marker beside it.
func (r Rule) Grant(resource Resource, verbs []string) (at summary.Pos, text string, ok bool) {
	if r.Limited || r.verbsEnd == 0 || !strings.HasPrefix(r.Text, "//") {
		return at, "", false
	}
	at = r.Pos
	isAlone := len(r.Groups) == 1 && len(r.Resources) == 1 && r.Groups[0] != "*" && !strings.Contains(r.Resources[0], "*")
	if isAlone && !strings.ContainsAny(r.Text[r.verbsEnd-1:r.verbsEnd], "}\"`") {
		at.Col += r.verbsEnd
		return at, ";" + strings.Join(verbs, ";"), true
	}
	lead, _, _ := strings.Cut(r.Text, prefix)
	indent := strings.Repeat("\t", at.Col-1)
	at.Col += len(r.Text)
	return at, "\n" + indent + lead + Marker(resource, verbs), true
}
