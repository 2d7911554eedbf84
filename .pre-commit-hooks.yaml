- id: opvet
  name: opvet
  description: Find bugs in Kubernetes operators.
  entry: opvet
  language: golang
  # A changed role or a deleted file can cause a finding in another file, so each commit takes the whole module.
  always_run: true
  pass_filenames: false
  require_serial: true
