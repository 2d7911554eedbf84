package check

// Pass is one check's view of one package and its first-party imports.
type Pass struct {
	Settings Settings
}
