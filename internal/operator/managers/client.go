package managers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// clientOptions say which reads of a manager's client its cache answers.
type clientOptions struct {
	// typed and unstructured are what answers a read that DisableFor does not exempt.
	typed, unstructured requests.Source
	uncached            kinds.Set
	// varying are the kinds that are exempt only under a condition.
	varying kinds.Set
	// replaceable is set if, under a condition, a client or a cache that is not understood takes over.
	replaceable bool
}

// ReadSource says what answers a read of one kind. Unlike ClientSource it heeds the manager's options:
// DisableFor, the caching of unstructured objects, and NewClient. Where a library is given its
// manager, those are taken to be the defaults.
func (m *Model) ReadSource(request flow.Ref, kind kinds.Kind) requests.Source {
	if style := request.Library().Style; style == library.Clientset || style == library.Lister {
		return m.Requests.ClientSource(request)
	}
	if request.Library().Status {
		return requests.Live
	}
	return requests.Agreed(m.Requests.Clients(request), func(client flow.Origin) requests.Source {
		if client.Role() != library.CachedClient {
			return m.Requests.SourceOf(client)
		}
		managers := m.PossibleManagers(client.Arg(0))
		switch {
		case len(managers) > 0:
			return requests.Agreed(managers, func(manager *Manager) requests.Source { return manager.source(kind) })
		case m.IsBinary():
			return requests.UnknownSource
		case kind.Form == kinds.Unstructured:
			return requests.Live
		}
		return requests.Cached
	})
}

// SourceVaries reports whether a setting may have a read answered otherwise than ReadSource says.
func (m *Model) SourceVaries(request flow.Ref, kind kinds.Kind) bool {
	varies := func(mgr *Manager) bool {
		options := mgr.clientOptions()
		cachesUnstructured := kind.Form == kinds.Unstructured && options.unstructured != requests.Live
		return options.replaceable || options.varying.Has(kind) || cachesUnstructured
	}
	return slices.ContainsFunc(m.Requests.Clients(request), func(client flow.Origin) bool {
		return client.Role() == library.CachedClient && slices.ContainsFunc(m.PossibleManagers(client.Arg(0)), varies)
	})
}

func (mgr *Manager) source(kind kinds.Kind) requests.Source {
	switch options := mgr.clientOptions(); {
	case options.uncached.Has(kind):
		return requests.Live
	case options.typed != requests.Cached:
		return options.typed
	case kind.Form == kinds.Unstructured && options.unstructured == requests.Live:
		return requests.Live
	case options.uncached.Open, kind.Name == "" && len(options.uncached.List) > 0:
		return requests.UnknownSource
	case kind.Form == kinds.Unstructured:
		return options.unstructured
	}
	return requests.Cached
}

func (mgr *Manager) clientOptions() *clientOptions {
	if mgr.client == nil {
		mgr.client = &clientOptions{typed: requests.Cached, unstructured: requests.Live}
		mgr.readClientOptions(mgr.client)
	}
	return mgr.client
}

func (mgr *Manager) readClientOptions(options *clientOptions) {
	m := mgr.m
	// replace notes a custom client or cache. If only a flag turns it on, the binary also runs without it.
	replace := func(settings []flow.Origin, source requests.Source) {
		if len(settings) == 1 && mgr.isConditional(settings[0]) {
			options.replaceable = true
		} else {
			options.typed = source
		}
	}
	if readers := m.given(mgr.Setting("Client", library.CacheReader)); len(readers) > 0 {
		replace(readers, requests.UnknownSource)
	}
	if makers := m.given(mgr.Setting("NewCache", nil)); len(makers) > 0 && !code.Every(makers, mgr.makesPlainCache) {
		replace(makers, requests.UnknownSource)
	}
	disabled := slices.Concat(mgr.Setting("Client", library.DisableFor), mgr.Setting("ClientDisableCacheFor", nil))
	unstructured := mgr.Setting("Client", library.CacheUnstructured)
	makers := m.given(slices.Concat(mgr.Setting("NewClient", nil), mgr.Setting("ClientBuilder", nil)))
	for _, maker := range makers {
		clients := mgr.clientsMadeBy(maker)
		if source := requests.Agreed(clients, m.customSource); source != requests.Cached {
			replace(makers, source)
			continue
		}
		for _, client := range clients {
			disabled = append(disabled, client.Subject().Whole().Through(library.DisableFor))
			unstructured = append(unstructured, client.Subject().Whole().Through(library.CacheUnstructured))
		}
	}
	for _, list := range disabled {
		for _, object := range m.Concrete(list.Select(flow.Elem)) {
			if code.IsGiven(object) {
				continue
			}
			exempt := m.Kinds.Of(object.Value)
			if options.uncached.Merge(exempt); mgr.isConditional(object) {
				options.varying.Merge(exempt)
			}
		}
	}
	for _, setting := range m.possible(unstructured) {
		if setting.Op() != summary.Const {
			options.unstructured = requests.UnknownSource
			break
		}
		options.unstructured = requests.Cached
	}
}

// given lists the origins of settings, without what the manager itself passes to a constructor in its options.
func (m *Model) given(settings []flow.Value) []flow.Origin {
	return slices.DeleteFunc(m.OriginsOfAll(settings), code.IsGiven)
}

// MayBeSet reports whether a setting may have another value than its zero.
func (m *Model) MayBeSet(settings ...flow.Value) bool { return len(m.possible(settings)) > 0 }

// possible is given, with the variables that a flag or a decoded file may fill in unseen.
//
//	flag.BoolVar(&elect, "leader-elect", false, "")
func (m *Model) possible(settings []flow.Value) (origins []flow.Origin) {
	isVariable := func(step flow.Ref) bool {
		in := step.Instr()
		if in.Op != summary.Alloc && in.Op != summary.Global && in.Op != summary.FieldAddr {
			return false
		}
		if in.Op == summary.FieldAddr {
			return in.Owner == "" || !library.IsCore(in.Owner)
		}
		return in.Type.Elem != nil && !in.Type.Elem.Refers()
	}
	isOfProject := func(step flow.Ref) bool {
		return step.Instr().Op == summary.FieldValue && !library.IsCore(step.Instr().Owner) || isVariable(step)
	}
	for _, setting := range settings {
		for _, origin := range m.AllOrigins(setting) {
			isOutside := isVariable(origin.Ref) || slices.ContainsFunc(slices.Collect(origin.Route()), isOfProject)
			if !code.IsGiven(origin) && (!origin.IsUnset() || isOutside) {
				origins = append(origins, origin)
			}
		}
	}
	return origins
}

// isConditional reports whether the manager may be made without a setting.
//
//	if namespaces != "" { options.NewCache = ... }
func (mgr *Manager) isConditional(setting flow.Origin) bool {
	shared := mgr.Made.Guards()
	isOwn := func(guard flow.Guard) bool {
		isSame := func(other flow.Guard) bool { return other.Branch.Site() == guard.Branch.Site() }
		isRoutine := guard.TestsError() || guard.IsLoopTest() || guard.Branch.IsCheck()
		return !isRoutine && !slices.ContainsFunc(shared, isSame)
	}
	for step := range setting.Route() {
		if step.Instr().Block >= 0 && slices.ContainsFunc(step.Guards(), isOwn) {
			return true
		}
	}
	return false
}

// results lists what a constructor in the manager's options returns; nothing if it is not known.
func (mgr *Manager) results(constructor flow.Origin) (results []flow.Value) {
	for _, frame := range mgr.m.Callbacks(mgr.Made, constructor.Value, flow.Handed).Frames {
		for _, exit := range frame.Func.Returns() {
			results = append(results, frame.At(exit).Arg(0).Whole())
		}
	}
	return results
}

func (mgr *Manager) clientsMadeBy(constructor flow.Origin) (clients []flow.Origin) {
	for _, result := range mgr.results(constructor) {
		clients = append(clients, mgr.m.Requests.ClientOrigins(result)...)
	}
	return clients
}

// makesPlainCache reports whether a NewCache option gives a cache that answers every read from its informers.
func (mgr *Manager) makesPlainCache(constructor flow.Origin) bool {
	results := mgr.m.OriginsOfAll(mgr.results(constructor))
	if len(results) == 0 {
		// cache.BuilderWithOptions(...)
		return constructor.Instr().Name != "" && library.IsCore(constructor.Instr().Name)
	}
	return code.Every(results, func(cache flow.Origin) bool { return mgr.isPlainCache(cache, map[code.Site]bool{}) })
}

// isPlainCache sees through a first-party cache whose reads go to other caches and nowhere else.
func (mgr *Manager) isPlainCache(cache flow.Origin, seen map[code.Site]bool) bool {
	m := mgr.m
	if seen[cache.Site()] {
		return true
	}
	seen[cache.Site()] = true
	if !cache.IsConcrete() || m.Decl(cache.Type().Named) == nil {
		// cache.New(...), or cache.MultiNamespacedCacheBuilder(...)(...)
		return cache.Role() == library.NewCache || cache.Op() == summary.CallValue &&
			code.Every(m.Origins(cache.Arg(0).Whole()), mgr.makesPlainCache)
	}
	arePlain := func(caches []flow.Origin) bool {
		return code.Every(caches, func(inner flow.Origin) bool { return mgr.isPlainCache(inner, seen) })
	}
	return code.Every([]string{"Get", "List"}, func(name string) bool {
		if inner := m.Embedded(cache, name); inner.Valid() {
			return arePlain(m.Origins(inner))
		}
		return code.Every(m.Methods(mgr.Made, cache, name).Frames, func(method *flow.Frame) bool {
			var readers []flow.Origin
			for read := range code.Sites([]*flow.Tree{m.Walk(method, program.Reads)}, library.Request) {
				readers = append(readers, m.Requests.Clients(read)...)
			}
			return arePlain(readers)
		})
	})
}

// customSource judges the client that a NewClient option returns. It is cached if it is made from the
// manager's options with their cache left in.
func (m *Model) customSource(client flow.Origin) requests.Source {
	if client.Role() != library.NewClient {
		return requests.UnknownSource
	}
	if m.Requests.SourceOf(client) == requests.Live {
		return requests.Live
	}
	options, isCleared := client.Subject().Whole(), func(o flow.Origin) bool { return o.Op() == summary.Zero }
	for _, option := range []library.Option{library.ClientCache, library.CacheReader} {
		if slices.ContainsFunc(m.AllOrigins(options.Through(option)), isCleared) {
			return requests.UnknownSource
		}
	}
	return requests.Cached
}
