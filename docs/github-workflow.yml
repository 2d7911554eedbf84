# Save as .github/workflows/opvet.yml.
name: opvet

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  actions: read # a private repository needs it for the upload
  security-events: write

jobs:
  opvet:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # A pull request is checked out as a merge, whose first parent is the branch that it goes into.
          fetch-depth: 2
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - id: opvet
        uses: opvet/opvet@main # pin a tag or a commit, so that a new check cannot arrive unasked
        with:
          min-severity: warning
          new-from-rev: HEAD^1
          sarif-file: opvet.sarif
      - if: ${{ !cancelled() && steps.opvet.outputs.sarif-file }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.opvet.outputs.sarif-file }}
          category: opvet
