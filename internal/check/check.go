// Package check says what a check is, and what it reports.
package check

// Check is one question to the operator model.
type Check struct {
	Name string
	// Doc is the text of the check's doc.go.
	Doc string
	// Severity is that of its findings, unless one has its own.
	Severity Severity
	// OptIn checks run only when enabled by name or with "all".
	OptIn bool
	// NeedsMain checks judge a whole binary, so they report only from a main package.
	NeedsMain bool
	Run       func(*Pass)
}

// Names returns the names of checks.
func Names(checks []*Check) []string {
	names := make([]string, len(checks))
	for i, c := range checks {
		names[i] = c.Name
	}
	return names
}

// HelpURL is where the check of that name is explained.
func HelpURL(name string) string {
	return "https://github.com/opvet/opvet/blob/main/docs/checks.md#" + name
}

// Settings are the per-check settings.
type Settings struct {
	OptionalKind   OptionalKindSettings   `json:"optionalkind"   yaml:"optionalkind"`
	StaleDiscovery StaleDiscoverySettings `json:"stalediscovery" yaml:"stalediscovery"`
	UnlockedPatch  UnlockedPatchSettings  `json:"unlockedpatch"  yaml:"unlockedpatch"`
}

// OptionalKindSettings tune the optionalkind check.
type OptionalKindSettings struct {
	// RequiredGroups are API groups that every cluster the operator runs on serves.
	RequiredGroups []string `json:"required-groups" yaml:"required-groups"`
}

// StaleDiscoverySettings tune the stalediscovery check.
type StaleDiscoverySettings struct {
	// Strict also reports an answer that only decides which controllers are set up.
	Strict bool `json:"strict" yaml:"strict"`
}

// UnlockedPatchSettings tune the unlockedpatch check.
type UnlockedPatchSettings struct {
	// Strict also reports such a patch of finalizers or owner references.
	Strict bool `json:"strict" yaml:"strict"`
}
