package library

import (
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// The traits that concern plain values: their order, their comparison, and where they come from.
const (
	Order         Trait = "order"          // what a function does with the order of a slice or a text
	Compares      Trait = "compares"       // how a deep comparison differs from a semantic one
	Random        Trait = "random"         // gives another value each time
	MakesQuantity Trait = "makes-quantity" // gives a Quantity that is not in the form in which the server stores it
	Dereferences  Trait = "dereferences"   // returns what its first argument points to, or a default if that is nil
	MergesByKey   Trait = "merges-by-key"  // makes a patch that merges lists by their keys
	AnyObject     Trait = "any-object"     // an interface in which a webhook is given its object
	Delivery      Trait = "delivery"       // an event that holds objects from the cluster, or a call that decodes one
)

// The details of Order.
const (
	Unordered = "none"    // returns the keys or values of a map
	Sorts     = "sorts"   // returns its argument in order
	Keeps     = "keeps"   // returns its argument's elements in their order
	Encodes   = "encodes" // returns a text, bytes or a hash that depend on the order
	Writes    = "writes"  // adds to what its first argument has been given
)

// The details of Compares.
const (
	Bytes     = "bytes"      // looks at unexported fields too
	SetFields = "set-fields" // passes over the fields that its first argument leaves unset
	AsText    = "as-text"    // returns the differences, or "" if there are none
)

var valueTraits = map[Trait][]string{
	Random: nil, MakesQuantity: nil, MergesByKey: nil, AnyObject: nil, Delivery: nil, Dereferences: nil,

	Order:    keys(Unordered, Sorts, Keeps, Encodes, Writes),
	Compares: keys(Bytes, SetFields, AsText),
}

// OrderOf returns what a function does with order, or "".
func OrderOf(function string) string { return Detail(function, Order) }

// ValidateDelete is the method with which a webhook admits a deletion.
const ValidateDelete = "ValidateDelete"

// IsWebhookMethod reports whether controller-runtime calls a method of that name to admit an object.
func IsWebhookMethod(name string) bool {
	return name == "Default" || name == "ValidateCreate" || name == "ValidateUpdate" || name == ValidateDelete
}

// DeclaredField returns the field that a method sets, if it is named as those of apply configurations are.
func DeclaredField(method string) (string, bool) {
	_, name := summary.SplitName(method)
	return strings.CutPrefix(name, "With")
}
