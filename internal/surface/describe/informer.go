package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/surface/opmap"
)

func informers(m *operator.Operator) (list []opmap.Informer) {
	for _, informer := range m.Usage.Informers() {
		kind, scope := informer.Kinds.List[0], scopeOf(m, informer)
		list = append(list, opmap.Informer{
			Kind: kind.String(), Form: string(kind.Form), Cause: informer.For, Pos: m.Usage.PlaceOf(informer.At),
			Scope: scopeText(scope, m.Kinds.Scope(kind) == kinds.ClusterScoped), Selector: selectorText(scope),
		})
	}
	slices.SortStableFunc(list, func(a, b opmap.Informer) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Form, b.Form))
	})
	return list
}

func scopeOf(m *operator.Operator, informer usage.Informer) managers.Scope {
	if informer.Manager != nil {
		return informer.Manager.ScopeOf(informer.Kinds.List[0])
	}
	return m.Controllers.InformerScope(informer.At.Whole())
}

func scopeText(scope managers.Scope, isClusterScoped bool) string {
	switch {
	case scope.Unknown:
		return "scope not known"
	case isClusterScoped:
		return "whole cluster"
	case scope.IsClusterWide():
		return "all namespaces"
	case scope.Confined:
		return "in " + strings.Join(slices.Sorted(slices.Values(scope.Namespaces)), ", ")
	}
	return "namespaces chosen at run time"
}

func selectorText(scope managers.Scope) string {
	var texts []string
	for _, selector := range scope.Selectors {
		text := "by label "
		if selector.ByField {
			text = "by field "
		}
		texts = appendNew(texts, strings.TrimSpace(text+selector.Text))
	}
	return strings.Join(texts, "; ")
}
