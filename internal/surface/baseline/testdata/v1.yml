# Findings that opvet accepts. Rewrite this file with -write-baseline.
version: 1
findings:
  - {file: "cmd/main.go", func: "", check: "optionalkind", subject: "Route.route.openshift.io", count: 1}
  - {file: "internal/controller/widget.go", func: "Reconciler.Reconcile", check: "notfoundrequeue", subject: "Secret", count: 2}
  - {file: "internal/controller/widget.go", func: "save", check: "retryreuse", subject: "field \"état\"", count: 1}
