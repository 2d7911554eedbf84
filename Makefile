VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
MODULES = . bench integration integration/golangci proofs
GOLANGCI_LINT = .tools/golangci-lint

# The go command knows best what is out of date, so even the binaries are phony.
.PHONY: build test demo lint docs dist integration prove bench $(GOLANGCI_LINT)

build:
	go build -o bin/opvet ./cmd/opvet

test:
	go test ./...

# The example operator has bugs on purpose, so the exit status to hope for is 1.
demo: build
	@echo 'bin/opvet -C testdata/demo -enable=watchonly ./...'
	@bin/opvet -C testdata/demo -enable=watchonly ./...; status=$$?; \
		test $$status -eq 1 || { echo "demo: expected findings, but opvet's exit status was $$status" >&2; exit 1; }

lint: $(GOLANGCI_LINT)
	@status=0; for module in $(MODULES); do \
		echo "lint $$module"; \
		go -C $$module vet ./... || status=1; \
		(cd $$module && '$(CURDIR)/$(GOLANGCI_LINT)' run ./...) || status=1; \
	done; exit $$status

docs:
	go test ./internal/surface/checkdoc -count=1 -update

dist:
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=opvet_$(VERSION)_$${os}_$$arch; \
		echo "dist/$$name.tar.gz"; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' \
			-o dist/$$name/opvet ./cmd/opvet; \
		cp README.md $(wildcard LICENSE) dist/$$name; \
		tar -czf dist/$$name.tar.gz -C dist/$$name opvet README.md $(wildcard LICENSE); \
		rm -r dist/$$name; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > checksums.txt

# Needs git, pre-commit, actionlint, Neovim and Chromium as well.
integration: build $(GOLANGCI_LINT) dist
	go -C integration test -count=1 -timeout=40m -v ./...

prove:
	$(MAKE) -C proofs prove

bench: build $(GOLANGCI_LINT)
	@test -n '$(DIR)' || { echo 'usage: make bench DIR=<module> [FLAGS=-peers=vet]' >&2; exit 2; }
	go -C bench run . $(FLAGS) $(abspath $(DIR))

# golangci-lint keys its cache by its own binary, which a commit's stamp would change for nothing.
$(GOLANGCI_LINT):
	go -C integration/golangci build -buildvcs=false -o '$(CURDIR)/$@' .
