# Save as .golangci.yml, or merge into yours. It needs a golangci-lint that was built with the
# plugin: see .custom-gcl.yml.
version: "2"

linters:
  enable:
    - opvet
  settings:
    custom:
      opvet:
        type: module
        description: Finds bugs in Kubernetes operators.
        original-url: github.com/opvet/opvet
        # The same keys as in .opvet.yml, which the plugin does not read.
        settings:
          enable: [] # opt-in checks, or all; `opvet list` names them
          disable: []
          exclude: [] # path globs, relative to the module
          min-severity: warning # or note, or error
          checks:
            optionalkind:
              required-groups: [] # API groups that all your clusters serve
            stalediscovery:
              strict: false

# By default golangci-lint hides repeated messages, and all but one issue on a line.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
