package missingscheme

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/question/startup"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "missingscheme", Doc: doc, Severity: check.Error, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxOtherUses is how many further uses of the type a finding points at.
const maxOtherUses = 5

func run(pass *check.Pass) {
	type fault struct {
		scheme *usage.Scheme
		goType string
	}
	ask := startup.About(pass.Operator)
	findings, others := map[fault]*check.Finding{}, map[fault]int{}
	for _, use := range slices.Concat(pass.Usage.KindUses(), pass.Usage.WebhookUses()) {
		scheme, lacks := ask.LacksType(use)
		if !pass.Yes(lacks) || ask.IsSwitchedOff(use.At) {
			continue
		}
		if usage.IsUpToDependency(use.At) || isMeantForAnother(pass, use) {
			continue
		}
		use.At = use.At.InProject()
		key := fault{scheme, use.Kind.Type}
		if first := findings[key]; first != nil {
			if others[key]++; others[key] <= maxOtherUses {
				first.Note(use.At, "%s is also used here", use.Kind.Name)
			}
			continue
		}
		which := "the scheme used here"
		if !scheme.Made.Valid() {
			which = "client-go's default scheme"
		}
		findings[key] = pass.Report(use.At, use.Kind.String(),
			"%s is never added to %s, so this fails with \"no kind is registered\"; call the AddToScheme of %s on it",
			use.Kind.Name, which, strings.TrimSuffix(use.Kind.Type, "."+use.Kind.Name)).
			Via(use.At, use.Top).
			Note(scheme.Made, "the scheme is made here")
		offerRegistration(pass, findings[key], scheme, use.Kind)
	}
}

// isMeantForAnother reports whether the use is in shared code that also runs with a client that knows
// the type, under a condition that may hold only for that one.
func isMeantForAnother(pass *check.Pass, use usage.Use) bool {
	if !startup.IsConditional(use.At, use.Top) {
		return false
	}
	return slices.ContainsFunc(pass.Usage.KindUses(), func(other usage.Use) bool {
		if other.At.Site() != use.At.Site() || other.Kind != use.Kind {
			return false
		}
		_, lacks := startup.About(pass.Operator).LacksType(other)
		return !lacks.IsYes()
	})
}

// offerRegistration adds a call like one that already fills the scheme, and always runs with its function.
func offerRegistration(pass *check.Pass, finding *check.Finding, scheme *usage.Scheme, kind kinds.Kind) {
	for _, model := range slices.Backward(scheme.Filled) {
		pkg, ok := pass.Usage.Registrar(kind, model)
		if !ok || model != model.InProject() || startup.IsConditional(model, model.Frame) {
			continue
		}
		group, _, _ := strings.Cut(kind.Group, ".")
		if kind.IsBuiltIn() {
			group = path.Base(path.Dir(pkg))
		}
		call := "${" + strings.ReplaceAll(group, "-", "") + kind.Version + " " + pkg + "}.AddToScheme($s)"
		for _, form := range []string{"$must:name(%s)", "$p:name.Must(%s)", "_ = %s"} {
			finding.Offer("Register "+pkg, check.Rewrite{
				At:    model.Pos(),
				Match: strings.Replace(form, "%s", "$_.AddToScheme($s)", 1),
				After: strings.NewReplacer("%s", call, ":name", "").Replace(form),
			})
		}
	}
}
