package summary

import "strings"

// Class is the sort of a type's underlying type.
type Class uint8

// The classes.
const (
	OtherClass Class = iota
	Bool
	Number
	String
	Pointer
	Struct
	Interface
	Slice // arrays too
	Map
	Chan
	Signature
	Tuple
	TypeParam
)

// Traits are facts about a type that only go/types can tell.
type Traits uint16

// The traits. Those that concern methods hold for a type and for a pointer to it.
const (
	Object     Traits = 1 << iota // a Kubernetes object
	ObjectList                    // a list of them
	Error                         // the error interface, or an implementation
	Context
	Lister             // lists objects from an informer's store
	Reconciler         // has a Reconcile method that controller-runtime can call
	HasStatus          // a struct with a Status field
	LenientCacheOpts   // cache.Options of a controller-runtime that accepts unserved kinds in ByObject
	Client             // makes requests to the API server, or gives clients that do
	ApplyConfiguration // the declared state of a whole object
)

// Type describes a Go type. Within one package's summary, equal types are the same pointer.
type Type struct {
	// Name is the type with full package paths, and identifies it across packages.
	Name string
	// Named is "import/path.Name" without type arguments, for a named type or a pointer to one.
	Named  string
	Class  Class
	Traits Traits
	// Elem is set for pointers, slices, maps and channels. For a named function type it is the signature,
	// and for the interface of a generated client, the pointer to the objects that it serves.
	Elem *Type
	// Args are a named type's type arguments, or a tuple's members.
	Args []*Type
	// Methods are an interface's method names.
	Methods []string
}

// Is reports whether the type has any of the traits.
func (t *Type) Is(traits Traits) bool { return t != nil && t.Traits&traits != 0 }

// Abstract reports whether a value of the type may have some other dynamic type.
func (t *Type) Abstract() bool { return t.Class == Interface || t.Class == TypeParam }

// SplitName splits "import/path.Name" at its last dot.
func SplitName(qualified string) (qualifier, name string) {
	dot := strings.LastIndexByte(qualified, '.')
	return qualified[:max(dot, 0)], qualified[dot+1:]
}

// Refers reports whether a value of the type may lead to memory that its copies share.
func (t *Type) Refers() bool { return t.Class != Bool && t.Class != Number && t.Class != String }

// Results lists the types of a call that has this type.
func (t *Type) Results() []*Type {
	if t.Class == Tuple {
		return t.Args
	}
	return []*Type{t}
}

// IsError reports whether the type is an interface for errors.
func (t *Type) IsError() bool { return t.Class == Interface && t.Is(Error) }
