package neverequal

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/question/equality"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "neverequal", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := equality.About(pass.Operator)
	for _, c := range questions.Comparisons() {
		first, second, differ := c.TwoTypes()
		switch pointer, mixed := c.PointerOperand(); {
		case !c.Deep:
			addresses(pass, questions, c)
		case mixed:
			valueWithPointer(pass, c, pointer)
		case differ:
			pass.Report(c.At, c.TypeName(), "a %s is compared with a %s, and values of two types are never equal; "+
				"convert one of them", first, second)
		case c.ComparesQuantityBytes():
			quantities(pass, questions, c)
		default:
			defaults(pass, questions, c)
		}
	}
}

// reflect.DeepEqual(widget.Status, widget.Status.DeepCopy())
func valueWithPointer(pass *check.Pass, c equality.Comparison, pointer int) {
	finding := pass.Report(c.At, c.TypeName(),
		"a %[1]s is compared with a pointer to one, so the two are never equal; compare two %[1]s values", c.TypeName())
	// The pointer may be nil, so it is the other side that changes.
	if c.HasAddress(1 - pointer) {
		finding.Offer("Compare two pointers", check.Rewrite{
			At: c.At.Pos(), Match: "$equal($a, $b)", Replace: []string{"$equal($a, &$b)", "$equal(&$a, $b)"}[pointer],
		})
	}
}

// current.Spec.Replicas != wanted.Spec.Replicas
func addresses(pass *check.Pass, questions *equality.Questions, c equality.Comparison) {
	field, ok := questions.FieldOfTwo(c)
	if !ok || c.ComparesValuesToo() {
		return
	}
	if write := questions.DecidesAction(c); pass.Yes(write) {
		pass.Report(c.At, field,
			"%s is a pointer, so this compares addresses and equal values count as a change; compare what they point to", field).
			Note(write.At, "the comparison decides this call")
	}
}

// reflect.DeepEqual(current.Spec.Hard, wanted)
func quantities(pass *check.Pass, questions *equality.Questions, c equality.Comparison) {
	write := questions.DecidesWrite(c)
	if !pass.Yes(write) {
		return
	}
	if built, ok := questions.Built(c); ok {
		pass.Report(c.At, c.TypeName(),
			"a computed Quantity is not held like one that was read, so equal %s values count as a change; "+
				"use equality.Semantic.DeepEqual", c.TypeName()).
			Note(built, "the Quantity is made here").Note(write.At, "the comparison decides this write")
	} else if written, ok := questions.Written(c); ok {
		pass.Report(c.At, c.TypeName(),
			"the server stores a Quantity such as 0.5 in another form, so equal %s values count as a change; "+
				"use equality.Semantic.DeepEqual", c.TypeName()).
			Note(written, "the Quantity comes from this object").Note(write.At, "the comparison decides this write").
			Severity = check.Note
	}
}

// equality.Semantic.DeepEqual(current.Spec, wanted.Spec)
func defaults(pass *check.Pass, questions *equality.Questions, c equality.Comparison) {
	field, literal, ok := questions.MissingDefault(c)
	if !ok {
		return
	}
	if write := questions.DecidesWrite(c); pass.Yes(write) {
		finding := pass.Report(c.At, c.TypeName(),
			"the stored %s has the server's defaults, such as %s, and the wanted one has not, so every reconcile writes it; "+
				"use DeepDerivative or compare a hash", c.TypeName(), field)
		finding.Note(literal, "this leaves out %s", field).Note(write.At, "the comparison decides this write")
		finding.Severity = check.Note // the server fills the defaults in again, and so sees no change
	}
}
