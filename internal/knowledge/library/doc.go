// Package library is what opvet knows about third-party code. The facts are the rows of the model
// files in models/, whose format docs/models.md describes; this package reads and serves them.
// No other part of the engine, and no check, names a library.
package library

// Import paths of the types whose fields opvet reads, each with the dot that a name follows.
const (
	runtimeRoot = "sigs.k8s.io/controller-runtime"
	builder     = runtimeRoot + "/pkg/builder."
	crCache     = runtimeRoot + "/pkg/cache."
	client      = runtimeRoot + "/pkg/client."
	cluster     = runtimeRoot + "/pkg/cluster."
	handler     = runtimeRoot + "/pkg/handler."
	manager     = runtimeRoot + "/pkg/manager."
	reconcile   = runtimeRoot + "/pkg/reconcile."
	source      = runtimeRoot + "/pkg/source."

	metaV1       = "k8s.io/apimachinery/pkg/apis/meta/v1."
	unstructured = "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured."
	labels       = "k8s.io/apimachinery/pkg/labels."
	apiRuntime   = "k8s.io/apimachinery/pkg/runtime."
	wait         = "k8s.io/apimachinery/pkg/util/wait."

	discovery  = "k8s.io/client-go/discovery."
	toolsCache = "k8s.io/client-go/tools/cache."
)
