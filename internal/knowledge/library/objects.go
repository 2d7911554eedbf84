package library

import "strings"

// The fields of an object that requests treat differently.
const (
	TypeField     = "TypeMeta"
	MetadataField = "ObjectMeta"
	SpecField     = "Spec"
	StatusField   = "Status"
)

// IsObjectField reports whether a field of that name marks its struct as an object.
func IsObjectField(name string) bool {
	switch name {
	case MetadataField, SpecField, StatusField, "Data", "BinaryData", "StringData":
		return true
	}
	return false
}

// IsDesiredMetadata reports whether a field of an object's metadata is for its writers to change.
func IsDesiredMetadata(name string) bool {
	return name == "Labels" || name == "Annotations" || name == "Finalizers" || name == "OwnerReferences"
}

// MakesOwnStore reports whether a function makes a store that no informer fills.
func MakesOwnStore(function string) bool { return Has(function, OwnStore) }

// KeepsSeconds reports whether a method of a time, given the layout if it takes one,
// gives something that changes each second.
func KeepsSeconds(method, layout string) bool {
	return Has(method, KeepsTime) && (Detail(method, KeepsTime) == "" || strings.Contains(layout, "05"))
}

// TriesLock reports whether a method takes a mutex if it is free.
func TriesLock(method string) bool { return Has(method, Lock) }
