package usage

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// handedNeeds has a need for anything at each place where code that is not followed gets a client of
// the binary's account, or the means to make one.
func (m *Model) handedNeeds() (needs []Need) {
	places := slices.Clone(m.Requests.HandOvers())
	m.eachRunnable(func(at flow.Ref) {
		if slices.ContainsFunc(at.Args(), isMeans) && m.isGivenAway(at) {
			places = append(places, at)
		}
	})
	for _, at := range places {
		given := slices.DeleteFunc(at.Args(), func(arg flow.Ref) bool { return !isMeans(arg) })
		isAbroad := code.Every(given, func(arg flow.Ref) bool { return m.Managers.IsAbroad(arg.Whole()) })
		if !isAbroad && !rbac.IsDescribed(takerOf(at)) {
			needs = append(needs, Need{
				At: at, Resource: rbac.Anything, Verbs: []string{rbac.Unknown}, Cause: ByRequest, Doubt: handedOver,
			})
		}
	}
	return needs
}

func isMeans(value flow.Ref) bool {
	in := value.Instr()
	return in.Op != summary.FieldAddr && in.Op != summary.Zero && makesRequests(in.Type)
}

func makesRequests(t *summary.Type) bool {
	return library.IsManager(t) || library.IsCache(t) || library.IsRESTConfig(t) || t.Is(summary.Client)
}

// takerOf names the function that an instruction calls, or the struct that it fills.
func takerOf(at flow.Ref) string {
	switch in := at.Instr(); in.Op {
	case summary.Store:
		return at.Arg(0).Instr().Owner
	case summary.Call, summary.Invoke, summary.Composite:
		return cmp.Or(in.Owner, in.Name)
	}
	return ""
}

func (m *Model) isGivenAway(at flow.Ref) bool {
	in, taker := at.Instr(), takerOf(at)
	if taker == "" || library.IsCore(taker) || m.Home(taker) != nil {
		return false
	}
	if !in.IsCall() {
		return true
	}
	// versioned.NewForConfig(config) only makes a client, whose requests are seen. So does client.AppsV1().
	isOwnMethod := in.Op == summary.Invoke && isMeans(at.Arg(0))
	makesClient := isOwnMethod || slices.ContainsFunc(in.Type.Results(), makesRequests)
	isDescribed := at.Role() != library.None || at.Library().Inert || library.MakesInformers(in)
	return !makesClient && !isDescribed
}
