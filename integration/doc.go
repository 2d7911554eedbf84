// Package integration tests the ways in to opvet with the real tools: the installed command, go vet,
// golangci-lint, pre-commit, the GitHub action and Neovim. Run it with `make integration`.
package integration
