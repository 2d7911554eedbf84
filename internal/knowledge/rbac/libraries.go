package rbac

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed libraries.yaml
var librariesText []byte

// Implied is what a library needs although the program has no call for it.
type Implied struct {
	Names []string
	// Before, if set, confines it to the older versions of a module.
	Before struct{ Module, Version string }
	Reason string
	// Doubt says why it may not be needed after all.
	Doubt string
	// Local is set if the program's own namespace is enough.
	Local bool
	Rules []struct {
		Group, Resource string
		Verbs           []string
	}
}

// The names that stand for the options of a manager.
const (
	LeaderElection = "leader election"
	// OtherLock stands for a lock that is chosen by name.
	OtherLock = "k8s.io/client-go/tools/leaderelection/resourcelock.New"
)

var implied = sync.OnceValue(func() map[string][]Implied {
	var rows []Implied
	if err := yaml.Unmarshal(librariesText, &rows); err != nil {
		panic(err)
	}
	byName := map[string][]Implied{}
	for _, row := range rows {
		for _, name := range row.Names {
			byName[name] = append(byName[name], row)
		}
	}
	return byName
})

// ImpliedBy lists what a program needs if it uses the function or type of that name.
func ImpliedBy(name string) []Implied { return implied()[name] }

// RawRequest describes a method that starts a request on a REST client: the verbs that the request may have.
func RawRequest(method string) (verbs []string, ok bool) {
	for _, receiver := range []string{restPackage + "Interface.", restPackage + "RESTClient."} {
		if name, found := strings.CutPrefix(method, receiver); found {
			verbs, ok = rawVerbs[name]
		}
	}
	return verbs, ok
}

// RawPart says which part of a request a method sets: "Resource", "SubResource", "Path", or "" for any other.
func RawPart(method string) (part string, ok bool) {
	name, ok := strings.CutPrefix(method, restPackage+"Request.")
	switch name {
	case "Resource", "SubResource":
		return name, ok
	case "AbsPath", "RequestURI", "Suffix", "Prefix":
		return "Path", ok
	}
	return "", ok
}

const restPackage = "k8s.io/client-go/rest."

var rawVerbs = map[string][]string{
	"Get": {"get", "list", "watch"}, "Post": {"create"}, "Put": {"update"}, "Patch": {"patch", "create"},
	"Delete": {"delete", "deletecollection"}, "Verb": {Unknown},
}

// IsStream reports whether a subresource is opened by get over a WebSocket, and by create over SPDY.
func IsStream(subresource string) bool {
	return slices.Contains([]string{"exec", "attach", "portforward"}, subresource)
}

// The groups and types through which a program deals in permissions itself.
const (
	Group              = "rbac.authorization.k8s.io"
	ReviewGroup        = "authorization.k8s.io"
	PolicyRule         = "k8s.io/api/rbac/v1.PolicyRule"
	ResourceAttributes = "k8s.io/api/authorization/v1.ResourceAttributes"
	OwnerReference     = "k8s.io/apimachinery/pkg/apis/meta/v1.OwnerReference"
)

// BlocksDeletion reports whether a function sets blockOwnerDeletion, as an option or in an apply configuration.
func BlocksDeletion(function string) bool {
	return strings.HasSuffix(function, ".WithBlockOwnerDeletion")
}

// RemovesOwner reports whether a function takes an owner reference from its second argument.
func RemovesOwner(function string) bool {
	name, ok := strings.CutPrefix(function, "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil.")
	return ok && (name == "RemoveOwnerReference" || name == "RemoveControllerReference")
}
