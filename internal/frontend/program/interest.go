package program

import (
	"strings"

	"github.com/opvet/opvet/internal/knowledge/library"
)

// Interest is a set of the things that code does which some check asks about. It keeps walks out of
// the code, most of any operator, that only computes.
type Interest uint16

// The interests.
const (
	Reads Interest = 1 << iota
	Writes
	SharedReads // from a lister or a store
	SetUp       // of controllers
	Boot        // managers, clients, caches and indexes
	Discovery
	Waits
	Retries
	Owners
	Clock
	Requeues // it fills in a reconcile.Result

	Requests   = Reads | Writes
	Everything = ^Interest(0)
)

func interestOf(call *library.Call) Interest {
	switch call.Role {
	case library.Request:
		switch {
		case call.Style == library.Lister:
			return SharedReads
		case call.IsRead():
			return Reads
		}
		return Writes
	case library.CreateOrUpdate:
		return Requests
	case library.StoreRead:
		return SharedReads
	case library.DiscoverAll, library.DiscoverGroups, library.DiscoverOne, library.MapKind,
		library.CachedMapper, library.StaticMapper, library.ResetMapper:
		return Discovery
	case library.NewManager, library.NewCluster, library.NewClient, library.NewCache, library.StartManager,
		library.IndexField, library.GetInformer:
		return Boot
	case library.NewBuilder, library.For, library.Owns, library.Watches, library.EventFilter, library.BuilderOptions,
		library.Complete, library.NewController, library.Watch, library.TakeKey, library.NewInformer, library.AddHandler:
		return SetUp
	case library.Enqueue:
		return Requeues
	case library.Retry:
		return Retries
	case library.Poll:
		return Retries | Waits
	case library.Sleep, library.CacheSync, library.Periodic:
		return Waits
	case library.SetOwner, library.ControllerRef:
		return Owners
	case library.Setter:
		if call.Text == "OwnerReferences" {
			return Owners
		}
	case library.Clock:
		return Clock
	}
	return 0
}

// Reaches returns the interest of a function and of all that it may call.
func (p *Program) Reaches(f *Func) Interest {
	if interest, ok := p.reaches[f]; ok {
		return interest
	}
	callers := map[*Func][]*Func{}
	p.reaches[f] = f.Own
	fresh := []*Func{f}
	for i := 0; i < len(fresh); i++ {
		caller := fresh[i]
		p.EachCallee(caller, func(callee *Func) {
			if _, ok := p.reaches[callee]; !ok {
				p.reaches[callee] = callee.Own
				fresh = append(fresh, callee)
			}
			p.reaches[caller] |= p.reaches[callee]
			callers[callee] = append(callers[callee], caller)
		})
		for _, signature := range caller.signatures {
			// A generic signature matches no list of functions.
			if strings.Contains(signature, "$") {
				p.reaches[caller] = Everything
			}
		}
	}
	for len(fresh) > 0 {
		callee := fresh[len(fresh)-1]
		fresh = fresh[:len(fresh)-1]
		for _, caller := range callers[callee] {
			if p.reaches[callee]&^p.reaches[caller] != 0 {
				p.reaches[caller] |= p.reaches[callee]
				fresh = append(fresh, caller)
			}
		}
	}
	return p.reaches[f]
}

// EachCallee visits what a function may call, going by names and signatures alone.
func (p *Program) EachCallee(f *Func, visit func(*Func)) {
	p.eachNamed(f, visit)
	for _, signature := range f.signatures {
		for _, site := range p.find(siteKey{sort: signatureSite, name: signature}) {
			if callee := site.Func.Callee(site.Index); callee != nil {
				visit(callee)
			} else {
				visit(site.Func) // it binds an interface's method, and counts as calling that
			}
		}
	}
}

func (p *Program) eachNamed(f *Func, visit func(*Func)) {
	for _, callee := range f.static {
		visit(callee)
	}
	for _, call := range f.interfaces {
		for _, implementation := range p.Implementations(call.iface, call.name) {
			visit(implementation.Func)
		}
	}
}

// Reachable returns the functions that the roots call, or take as values, directly or not.
func (p *Program) Reachable(roots ...*Func) map[*Func]bool {
	reached := map[*Func]bool{}
	var visit func(*Func)
	visit = func(f *Func) {
		if !reached[f] {
			reached[f] = true
			p.eachNamed(f, visit)
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return reached
}
