version: 1
enable:
  - watchonly
disable:
  - retryreuse
exclude:
  - internal/legacy
  - "**/*_fake.go"
checks:
  optionalkind:
    required-groups:
      - cert-manager.io
  stalediscovery:
    strict: true
