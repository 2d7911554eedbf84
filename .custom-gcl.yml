# `golangci-lint custom` reads this file and builds bin/custom-gcl: golangci-lint with opvet in it.
version: v2.15.0
name: custom-gcl
destination: ./bin
plugins:
  - module: github.com/opvet/opvet
    # In your own repository, give the path of an opvet checkout or, once opvet is published,
    # replace this line with "version: <tag>".
    path: .
