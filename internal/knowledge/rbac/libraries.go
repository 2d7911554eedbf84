package rbac

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed libraries.yaml
var librariesText string

// Implied is what a library needs although the program has no call for it.
type Implied struct {
	Names []string
	// Programs, if set, confines it to the calls that name one of them.
	Programs []string
	// Describes is the start of the names that need nothing more for a client that they are given.
	Describes string
	// Before, if set, confines it to the older versions of a module.
	Before struct{ Module, Version string }
	Reason string
	// Doubt says why it may not be needed after all.
	Doubt string
	// Local is set if the program's own namespace is enough.
	Local bool
	Rules []struct {
		Group, Resource string
		// Argument, if set, is the number of the one that names the resource.
		Argument int
		Verbs    []string
	}
}

// The names that stand for what is no function or type.
const (
	LeaderElection = "leader election"
	// Proxy stands for a container beside the program that authenticates requests for it.
	Proxy = "proxy"
	// OtherLock stands for a lock that is chosen by name.
	OtherLock = "k8s.io/client-go/tools/leaderelection/resourcelock.New"
)

var impliedRows = sync.OnceValue(func() (rows []Implied) {
	decoder := yaml.NewDecoder(strings.NewReader(librariesText))
	decoder.KnownFields(true)
	if err := decoder.Decode(&rows); err != nil {
		panic(err)
	}
	return rows
})

var implied = sync.OnceValue(func() map[string][]Implied {
	byName := map[string][]Implied{}
	for _, row := range impliedRows() {
		for _, name := range row.Names {
			byName[name] = append(byName[name], row)
		}
	}
	return byName
})

// ImpliedBy lists what a program needs if it uses the function or type of that name.
func ImpliedBy(name string) []Implied { return implied()[name] }

// IsDescribed reports whether the rows say what the package of a name does with a client that it is given.
func IsDescribed(name string) bool {
	return slices.ContainsFunc(impliedRows(), func(row Implied) bool {
		return row.Describes != "" && strings.HasPrefix(name, row.Describes)
	})
}

// The groups and types through which a program deals in permissions itself.
const (
	Group              = "rbac.authorization.k8s.io"
	ReviewGroup        = "authorization.k8s.io"
	PolicyRule         = "k8s.io/api/rbac/v1.PolicyRule"
	ResourceAttributes = "k8s.io/api/authorization/v1.ResourceAttributes"
	OwnerReference     = "k8s.io/apimachinery/pkg/apis/meta/v1.OwnerReference"
)
