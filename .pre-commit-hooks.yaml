- id: opvet
  name: opvet
  description: Find bugs in Kubernetes operators.
  entry: opvet
  language: golang
  files: (\.go|(^|/)(go\.(mod|sum|work)|\.opvet\.ya?ml))$
  # A change to one file can cause a finding in another, so each run takes the whole module.
  pass_filenames: false
  require_serial: true
