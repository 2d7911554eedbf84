# Findings that opvet accepts. Rewrite this file with -write-baseline.
version: 1
findings:
  - {file: "internal/store/read.go", func: "CountPods", check: "missingindex", subject: "Pod spec.subdomain", count: 1}
  - {file: "internal/store/write.go", func: "Publish", check: "retryreuse", subject: "stale", count: 1}
  - {file: "internal/store/write.go", func: "RecordPods", check: "directive", subject: "no reason lostwrite", count: 1}
  - {file: "internal/store/write.go", func: "RecordPods", check: "maskedconflict", subject: "hidden", count: 1}
