// Package usage relates the kinds that a binary uses to its indexes, schemes and permissions.
package usage

import (
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// Model describes what a binary uses.
type Model struct {
	*code.Code
	Kinds       *kinds.Resolver
	Requests    *requests.Model
	Managers    *managers.Model
	Controllers *controllers.Model
}

// Use is a watch, an index, a webhook or a request, with one of the kinds that it acts on.
type Use struct {
	At   flow.Ref
	Kind kinds.Kind
	// Top is the frame of the Reconcile or other root that leads to a request.
	Top *flow.Frame
	// Informer is set for a watch or an index.
	Informer bool
	// Manager is the one that serves an informer or a webhook.
	Manager *managers.Manager
}

// KindUses lists the uses of known kinds in a binary. Watches come first, since they fail first.
func (m *Model) KindUses() []Use {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (uses []Use) {
		add := func(use Use, kinds kinds.Set) {
			for _, use.Kind = range kinds.List {
				uses = append(uses, use)
			}
		}
		for _, informer := range m.wanted() {
			if informer.Manager != nil {
				add(Use{At: informer.At, Informer: true, Manager: informer.Manager}, informer.Kinds)
			}
		}
		for at, tree := range code.Sites(m.Controllers.Whole(), library.Request, library.CreateOrUpdate) {
			if at.Library().Style != library.Lister && !m.NeverRuns(at) && !isInWrapper(at) {
				add(Use{At: at, Top: tree.Top}, m.Requests.CertainKinds(at))
			}
		}
		return uses
	})
}

// WebhookUses lists the kinds for which a binary with one manager builds webhooks.
func (m *Model) WebhookUses() (uses []Use) {
	all := m.Managers.All()
	if len(all) != 1 {
		return nil
	}
	m.eachRunnable(func(at flow.Ref) {
		// Before controller-runtime v0.23 the builder is made from the manager alone, and For names the type.
		if !at.Instr().IsCall() || !library.Has(at.Instr().Name, library.WebhookKind) || len(at.Args()) < 2 {
			return
		}
		// The set-up is often a method of the kind, which is in every binary that uses the kind.
		if kind, ok := m.Kinds.Of(at.Arg(-1).Whole()).One(); ok && m.MayRun()[at.Frame.Func] {
			uses = append(uses, Use{At: at, Kind: kind, Manager: all[0]})
		}
	})
	return uses
}

// everyClient reports whether a request has known clients, and all pass the test.
func (m *Model) everyClient(request flow.Ref, test func(flow.Value) bool) bool {
	if request.Library().Style == library.Clientset {
		return test(request.Arg(0).Whole())
	}
	return code.Every(m.Requests.Clients(request), func(client flow.Origin) bool { return test(client.Value) })
}

// isInWrapper reports whether a request is made by a method of the project's own client, which may never be called.
func isInWrapper(request flow.Ref) bool {
	return code.IsHandedAs(request, func(t *summary.Type) bool { return t.Is(summary.Client) })
}

// passesOn reports whether a request is the one that a wrapper's method stands for: the Create in its Create.
func passesOn(request flow.Ref) bool {
	_, method := summary.SplitName(request.Frame.Func.Name)
	return request.Frame.Entry == flow.Handed && isInWrapper(request) && method == code.CallName(request)
}
