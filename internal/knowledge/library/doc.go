// Package library is what opvet knows about third-party code and about Kubernetes itself, as tables.
// No other part of the engine, and no check, names a library.
package library

// Import paths, each with the dot that a name follows.
const (
	runtimeRoot    = "sigs.k8s.io/controller-runtime"
	ctrl           = runtimeRoot + "."
	builder        = runtimeRoot + "/pkg/builder."
	crCache        = runtimeRoot + "/pkg/cache."
	client         = runtimeRoot + "/pkg/client."
	apiutil        = runtimeRoot + "/pkg/client/apiutil."
	cluster        = runtimeRoot + "/pkg/cluster."
	controller     = runtimeRoot + "/pkg/controller."
	controllerutil = runtimeRoot + "/pkg/controller/controllerutil."
	event          = runtimeRoot + "/pkg/event."
	handler        = runtimeRoot + "/pkg/handler."
	manager        = runtimeRoot + "/pkg/manager."
	predicate      = runtimeRoot + "/pkg/predicate."
	reconcile      = runtimeRoot + "/pkg/reconcile."
	crScheme       = runtimeRoot + "/pkg/scheme."
	source         = runtimeRoot + "/pkg/source."

	apiErrors    = "k8s.io/apimachinery/pkg/api/errors."
	apiMeta      = "k8s.io/apimachinery/pkg/api/meta."
	metaV1       = "k8s.io/apimachinery/pkg/apis/meta/v1."
	unstructured = "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured."
	fields       = "k8s.io/apimachinery/pkg/fields."
	labels       = "k8s.io/apimachinery/pkg/labels."
	apiRuntime   = "k8s.io/apimachinery/pkg/runtime."
	schema       = "k8s.io/apimachinery/pkg/runtime/schema."
	utilErrors   = "k8s.io/apimachinery/pkg/util/errors."
	wait         = "k8s.io/apimachinery/pkg/util/wait."

	discovery  = "k8s.io/client-go/discovery."
	dynamic    = "k8s.io/client-go/dynamic."
	restmapper = "k8s.io/client-go/restmapper."
	toolsCache = "k8s.io/client-go/tools/cache."
	retry      = "k8s.io/client-go/util/retry."

	pkgErrors = "github.com/pkg/errors."
)
