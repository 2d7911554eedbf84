package library

import (
	"slices"
	"strings"
)

// baseLibraries are known from models, so their source is never read.
var baseLibraries = []string{"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "sigs.k8s.io/controller-runtime"}

// programs are whole servers and tools in the form of a library. They are large, and what they request
// depends on their input, not on the project's code.
var programs = []string{
	"helm.sh/helm", "k8s.io/apiserver", "k8s.io/cli-runtime", "k8s.io/kubectl", "k8s.io/component-base",
	"k8s.io/apiextensions-apiserver/pkg/apiserver", "k8s.io/kube-aggregator/pkg/apiserver",
	"k8s.io/kubernetes/pkg/scheduler",
}

// handlePackages declare what code needs to make requests or to be part of a controller.
var handlePackages = []string{
	"k8s.io/client-go/discovery", "k8s.io/client-go/dynamic", "k8s.io/client-go/gentype", "k8s.io/client-go/informers",
	"k8s.io/client-go/kubernetes/typed", "k8s.io/client-go/listers", "k8s.io/client-go/metadata",
	"k8s.io/client-go/scale", "k8s.io/client-go/util/workqueue",
	"sigs.k8s.io/controller-runtime/pkg/builder", "sigs.k8s.io/controller-runtime/pkg/cache",
	"sigs.k8s.io/controller-runtime/pkg/cluster", "sigs.k8s.io/controller-runtime/pkg/event",
	"sigs.k8s.io/controller-runtime/pkg/handler", "sigs.k8s.io/controller-runtime/pkg/manager",
	"sigs.k8s.io/controller-runtime/pkg/predicate", "sigs.k8s.io/controller-runtime/pkg/reconcile",
	"sigs.k8s.io/controller-runtime/pkg/source",
}

// handleNames does the same for packages that also declare other things.
var handleNames = map[string][]string{
	"k8s.io/client-go/kubernetes": {"Interface", "Clientset"},
	"k8s.io/client-go/tools/cache": {
		"SharedInformer", "SharedIndexInformer", "Store", "Indexer", "GenericLister", "InformerSynced",
		"ResourceEventHandler", "ResourceEventHandlerFuncs", "FilteringResourceEventHandler",
	},
	"sigs.k8s.io/controller-runtime": {"Manager", "Builder", "Request", "Result"},
	"sigs.k8s.io/controller-runtime/pkg/client": {
		"Client", "WithWatch", "Reader", "Writer", "FieldIndexer", "StatusClient", "StatusWriter",
		"SubResourceClient", "SubResourceReader", "SubResourceWriter",
	},
	"sigs.k8s.io/controller-runtime/pkg/controller": {"Controller", "TypedController", "Options", "TypedOptions"},
}

// IsNeverRead reports whether the source of a dependency is of no use, whatever it is handed.
func IsNeverRead(path string) bool {
	return isBelow(path, baseLibraries) || isBelow(path, programs) || IsTestLibrary(path)
}

// HasHandles reports whether IsHandle holds for anything in a package.
func HasHandles(path string) bool { return handleNames[path] != nil || isBelow(path, handlePackages) }

// IsHandle reports whether a name in a base library stands for a client, manager, builder, controller,
// reconciler, queue or informer, or for a part of a watch.
func IsHandle(path, name string) bool {
	return slices.Contains(handleNames[path], name) || isBelow(path, handlePackages)
}

// UnderliesGeneratedClients reports whether the importers of a package are typed clients or listers.
func UnderliesGeneratedClients(path string) bool {
	return path == "k8s.io/client-go/gentype" || path == "k8s.io/client-go/listers"
}

// IsTypeMeta reports whether a name is the struct that every API type embeds.
func IsTypeMeta(path, name string) bool {
	return name == "TypeMeta" && strings.HasPrefix(path, "k8s.io/apimachinery/")
}

// HasModel reports whether calls of a function are understood without its source.
func HasModel(name string) bool { return Lookup(name) != unknownCall }
