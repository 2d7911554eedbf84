package library

import (
	"regexp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// GroupVersionResource names a resource.
const GroupVersionResource = "k8s.io/apimachinery/pkg/runtime/schema.GroupVersionResource"

// informer-gen writes a package for each group and version, so no row can list its names.
var (
	informerType        = regexp.MustCompile(`^(?:Typed)?(\w+?)Informer$`)
	informerConstructor = regexp.MustCompile(`^New(?:Typed)?(?:Filtered)?(\w+)Informer(?:WithOptions)?$`)
	versionFolder       = regexp.MustCompile(`/v\d+((alpha|beta)\d+)?$`)
)

// TypedInformerKind returns the package of a generated informer's interface, and the kind in its name.
func TypedInformerKind(t *summary.Type) (pkg, kind string, ok bool) {
	if !slices.Contains(t.Methods, "Informer") || !slices.Contains(t.Methods, "Lister") {
		return "", "", false
	}
	return generatedName(t.Named, informerType)
}

// InformerConstructorKind is TypedInformerKind for a generated function that makes an informer without a factory.
func InformerConstructorKind(function string) (pkg, kind string, ok bool) {
	return generatedName(function, informerConstructor)
}

func generatedName(qualified string, pattern *regexp.Regexp) (pkg, kind string, ok bool) {
	pkg, name := summary.SplitName(qualified)
	match := pattern.FindStringSubmatch(name)
	if match == nil || !versionFolder.MatchString(pkg) {
		return "", "", false
	}
	return pkg, match[1], true
}

// MakesInformers reports whether a call makes a generated informer, or a factory of them. What those
// request is known from the informers that are used.
func MakesInformers(in *summary.Instr) bool {
	_, _, isInformer := InformerConstructorKind(in.Name)
	return isInformer || slices.Contains(in.Type.Methods, "InformerFor")
}

// BuiltInInformerAPI returns the API package that one of client-go's own informer packages serves.
func BuiltInInformerAPI(pkg string) (api string, ok bool) {
	rest, ok := strings.CutPrefix(pkg, "k8s.io/client-go/informers/")
	return "k8s.io/api/" + rest, ok
}

// IsInformerPart reports whether a call returns a view of the informer, store or lister that is its first argument.
func IsInformerPart(in *summary.Instr) bool {
	if in.Op != summary.Call && in.Op != summary.Invoke {
		return false
	}
	_, name := summary.SplitName(in.Name)
	isAccessor := in.Op == summary.Invoke && len(in.Args) == 1
	isGenerated := isAccessor && slices.Contains(keys("Informer", "TypedInformer", "Lister"), name)
	return isGenerated || Has(in.Name, InformerPart)
}
