# What `make lint` asks of opvet's own code. For using opvet, see .golangci.example.yml.
version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard
  exclusions:
    paths:
      - ^proofs/[^/]+/wrong/ # wrong on purpose, like everything under testdata

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
