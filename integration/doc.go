// Package integration tests the ways in to opvet with the real tools: the installed command, go vet,
// golangci-lint and pre-commit. Run it with `make integration`, which builds what it needs.
package integration
