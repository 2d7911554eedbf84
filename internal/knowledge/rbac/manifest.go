package rbac

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Permission is some verbs on a resource.
type Permission struct {
	Resource Resource
	Verbs    []string
}

// GrantedBy reports whether the rules grant all of it.
func (p *Permission) GrantedBy(rules []Rule) bool {
	return len(Missing(rules, p.Resource, p.Verbs)) == 0
}

var (
	skippedFolders = []string{"vendor", "node_modules", "testdata", "test", "tests", "e2e", "third_party"}
	// Kubebuilder writes these roles for the people who use the operator's kinds.
	userRoles = []string{"-editor-role", "-viewer-role", "-admin-role", "/aggregate-to-view", "/aggregate-to-edit", "/aggregate-to-admin"}
)

// InManifests returns the rules of the roles in a module's YAML files. What cannot be read has none.
func InManifests(module fs.FS) (rules []Rule) {
	_ = fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch extension := path.Ext(name); {
		case err != nil || name == ".":
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(skippedFolders, entry.Name())):
			return fs.SkipDir
		case entry.Type().IsRegular() && (extension == ".yaml" || extension == ".yml" || extension == ".tpl"):
			content, _ := fs.ReadFile(module, name)
			for document := range strings.SplitSeq(string(content), "\n---") {
				if strings.Contains(document, "verbs:") && !isForUsers(document) {
					rules = append(rules, rulesIn(document)...)
				}
			}
		}
		return nil
	})
	return rules
}

func isForUsers(document string) bool {
	header, _, _ := strings.Cut(document, "rules:")
	return slices.ContainsFunc(userRoles, func(mark string) bool { return strings.Contains(header, mark) })
}

// rulesIn goes by lines, since a Helm template is not YAML until it is rendered.
func rulesIn(document string) []Rule {
	rules := []Rule{{}}
	var open *[]string // the list that further items belong to
	for line := range strings.Lines(document) {
		line, _, _ = strings.Cut(line, "#")
		line, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		key, value, isKey := strings.Cut(strings.TrimSpace(line)+" ", ": ")
		switch {
		case isKey:
			if isItem {
				rules = append(rules, Rule{})
			}
			rule := &rules[len(rules)-1]
			open = map[string]*[]string{"apiGroups": &rule.Groups, "resources": &rule.Resources, "verbs": &rule.Verbs}[key]
			line = value
		case !isItem && strings.HasPrefix(line, "{{"):
			continue
		}
		if line = strings.Trim(line, "[], "); open != nil && line != "" {
			*open = append(*open, list(line)...)
		}
	}
	return slices.DeleteFunc(rules, func(rule Rule) bool { return len(rule.Verbs) == 0 })
}
