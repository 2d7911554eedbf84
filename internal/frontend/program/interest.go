package program

import (
	"regexp"
	"slices"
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
	interest := p.reachesUnaided(f)
	for _, signature := range f.parameterSignatures {
		handed, ok := p.handed[signature]
		if !ok {
			p.eachOfSignature(signature, func(callee *Func) { handed |= p.reachesUnaided(callee) })
			p.handed[signature] = handed
		}
		interest |= handed
	}
	return interest
}

// reachesUnaided leaves out the functions that f is passed, which count for whoever passes them. So
// calling Filter(pods, isReady) has the interest of isReady, not of all that Filter is ever given.
func (p *Program) reachesUnaided(f *Func) Interest {
	if interest, ok := p.reaches[f]; ok {
		return interest
	}
	callers := map[*Func][]*Func{}
	p.reaches[f] = f.Own
	fresh := []*Func{f}
	for i := 0; i < len(fresh); i++ {
		caller := fresh[i]
		p.eachCallee(caller, caller.signatures, func(callee *Func) {
			if _, ok := p.reaches[callee]; !ok {
				p.reaches[callee] = callee.Own
				fresh = append(fresh, callee)
			}
			p.reaches[caller] |= p.reaches[callee]
			callers[callee] = append(callers[callee], caller)
		})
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
	p.eachCallee(f, slices.Concat(f.signatures, f.parameterSignatures), visit)
}

func (p *Program) eachCallee(f *Func, signatures []string, visit func(*Func)) {
	p.eachNamed(f, visit)
	for _, signature := range signatures {
		p.eachOfSignature(signature, visit)
	}
}

// eachOfSignature visits the functions that are taken as values of a type.
func (p *Program) eachOfSignature(signature string, visit func(*Func)) {
	for _, site := range p.valuesOf(signature) {
		if callee := site.Func.Callee(site.Index); callee != nil {
			visit(callee)
		} else {
			visit(site.Func) // it binds an interface's method, and counts as calling that
		}
	}
}

// A type parameter is spelt with its methods: $T{GetName;GetUID}
var quotedTypeParameter = regexp.MustCompile(`\\\$\w+\\\{[^}]*\}`)

// valuesOf lists the function values of a signature. A type parameter in it matches any type.
func (p *Program) valuesOf(signature string) []Site {
	key := siteKey{sort: signatureSite, name: signature}
	if _, known := p.sites[key]; known || !strings.Contains(signature, "$") {
		return p.find(key)
	}
	instance := regexp.MustCompile("^" + quotedTypeParameter.ReplaceAllString(regexp.QuoteMeta(signature), ".+") + "$")
	var found []Site
	for _, pkg := range p.Packages {
		for _, name := range pkg.signatures {
			if instance.MatchString(name) {
				found = p.appendUsed(found, pkg.sites[siteKey{sort: signatureSite, name: name}])
			}
		}
	}
	p.sites[key] = found
	return found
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
