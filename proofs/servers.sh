#!/bin/sh
# Prints a directory that holds kube-apiserver and etcd: $KUBEBUILDER_ASSETS if that is set,
# and otherwise one under the directory given, where they are installed on first use.
set -eu

prefix=${1:?usage: servers.sh DIRECTORY}
kubernetes=1.34
setup_envtest=sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3

fail() {
	echo "prove: $1" >&2
	echo "prove: set KUBEBUILDER_ASSETS to a directory that holds kube-apiserver and etcd" >&2
	exit 1
}

has_servers() {
	[ -x "$1/kube-apiserver" ] && [ -x "$1/etcd" ]
}

if [ -n "${KUBEBUILDER_ASSETS:-}" ]; then
	assets=$KUBEBUILDER_ASSETS
elif has_servers "$prefix/bin"; then
	assets=$prefix/bin
elif command -v micromamba >/dev/null; then
	micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
		"kubernetes-server=$kubernetes" etcd >&2 ||
		fail "micromamba could not install kubernetes-server and etcd in $prefix"
	assets=$prefix/bin
else
	assets=$(go run "$setup_envtest" use "$kubernetes.x" --bin-dir "$prefix-envtest" --print path) ||
		fail "micromamba is not installed, and setup-envtest could not download the servers"
fi

has_servers "$assets" || fail "$assets lacks kube-apiserver or etcd"
echo "$assets"
