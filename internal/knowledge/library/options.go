package library

import (
	"github.com/opvet/opvet/internal/summary"
)

// Option is the way from a constructor's options to one setting.
type Option []summary.Field

func option(owner, name string) Option { return Option{{Owner: owner, Name: name}} }

// Then continues the way into the struct that it leads to.
func (o Option) Then(inner Option) Option { return append(o[:len(o):len(o)], inner...) }

const (
	managerOptions     = manager + "Options"
	clusterOptions     = cluster + "Options"
	clientOptions      = client + "Options"
	clientCacheOptions = client + "CacheOptions"
)

// ManagerOption names a field of the options of NewManager, or of NewCluster, which has the same ones.
func ManagerOption(constructor Role, name string) Option {
	switch constructor {
	case NewCluster:
		return option(clusterOptions, name)
	case NewClient:
		return option(clientOptions, name)
	}
	return option(managerOptions, name)
}

// CacheOption names a field of cache.Options.
func CacheOption(name string) Option { return option(CacheOptions, name) }

// SyncPeriod is a field of cache.Options, and before that of a manager's options.
const SyncPeriod = "SyncPeriod"

// DurationFlag reports whether an instruction defines a flag that holds a duration, and which operand
// is its variable: -1 if that is the result. The default is the last operand but one.
func DurationFlag(in *summary.Instr) (variable int, ok bool) {
	if in.Op != summary.Call {
		return 0, false
	}
	switch Detail(in.Name, DurationOption) {
	case "variable":
		return len(in.Args) - 4, true
	case "variable-and-shorthand":
		return len(in.Args) - 5, true
	}
	return -1, Has(in.Name, DurationOption)
}

// Settings within client.Options.
var (
	ClientCache       = option(clientOptions, "Cache")
	CacheReader       = ClientCache.Then(option(clientCacheOptions, "Reader"))
	DisableFor        = ClientCache.Then(option(clientCacheOptions, "DisableFor"))
	CacheUnstructured = ClientCache.Then(option(clientCacheOptions, "Unstructured"))
)

// CacheEntries are the fields of cache.Options, over all versions, that map an object to the settings for its kind.
var CacheEntries = []string{"ByObject", "SelectorsByObject"}
