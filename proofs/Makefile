# SERVERS is where kube-apiserver and etcd are installed unless KUBEBUILDER_ASSETS names them.
SERVERS ?= $(abspath ../.tools/servers)
# RUN selects tests as "go test -run" does: make prove RUN=LostWrite
RUN ?= .
GOTEST = go test -count=1 -parallel=8 -timeout=20m $(TESTFLAGS)

.PHONY: prove lint-twins

prove:
	@assets=$$(./servers.sh '$(SERVERS)') && set -x && \
		KUBEBUILDER_ASSETS="$$assets" $(GOTEST) -run='$(RUN)' .

# The half of each proof that needs no server.
lint-twins:
	$(GOTEST) -run='$(RUN)/^(reported|quiet)$$' .
