package usage

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/summary"
)

// Scheme is a runtime.Scheme, or something that fills one: a scheme builder or a function.
type Scheme struct {
	// Made is the call of NewScheme; zero for client-go's own scheme.
	Made flow.Ref
	// Filled are the calls that add to it.
	Filled []flow.Ref

	// projects are those that are handed the scheme, and may register their own types.
	projects, packages, types []string
	builtIn                   bool
	// open is set when code that is not known adds to it.
	open     bool
	includes []*Scheme
}

// parts lists the scheme and all that fills it.
func (s *Scheme) parts() []*Scheme {
	parts, seen := []*Scheme{s}, map[*Scheme]bool{s: true}
	for i := 0; i < len(parts); i++ {
		for _, part := range parts[i].includes {
			if !seen[part] {
				parts, seen[part] = append(parts, part), true
			}
		}
	}
	return parts
}

// has reports whether the scheme may have a Go type, and returns the call that leaves that open if only one does.
func (s *Scheme) has(named string) (may bool, unknown flow.Ref) {
	pkg, _ := summary.SplitName(named)
	adds := func(part *Scheme) bool {
		listed := slices.Contains(part.packages, pkg) || slices.Contains(part.types, named)
		isBuiltIn := part.builtIn && kubernetes.InClientGoScheme(pkg)
		return listed || isBuiltIn || slices.Contains(part.projects, library.Project(named))
	}
	if slices.ContainsFunc(s.parts(), adds) {
		return true, unknown
	}
	for i, call := range s.Filled {
		if slices.ContainsFunc(s.includes[i].parts(), func(part *Scheme) bool { return part.open }) {
			return true, call
		}
	}
	return false, unknown
}

// SchemeLacking returns the scheme of a use, if it certainly does not have the kind's Go type. If it
// lacks the type unless a call that is not understood adds it, that call is returned instead.
func (m *Model) SchemeLacking(use Use) (lacking *Scheme, unknown flow.Ref) {
	if use.Kind.Form != kinds.Typed || use.Kind.Type == "" || use.Manager == nil && !m.encodesByScheme(use.At) {
		return nil, unknown
	}
	// A type of the project's that is in no API group only wraps an object, and is unwrapped on the way.
	if !use.Kind.HasGroup && m.InProject(use.Kind.Type) && !m.IsAPIType(use.Kind.Type) {
		return nil, unknown
	}
	s := m.schemes()
	type key struct{ flow.Ref }
	found := code.Memo(m.Code, key{use.At}, func() []*Scheme {
		if use.Manager != nil {
			return s.ofManager(use.Manager)
		}
		return s.ofClients(m.Requests.Clients(use.At))
	})
	// What fills a scheme is looked for only in code that may run. One that is made elsewhere is another binary's.
	isForeign := func(scheme *Scheme) bool { return scheme.Made.Valid() && !m.mayRun(scheme.Made.Frame.Func) }
	if len(found) == 0 || slices.Contains(found, s.untraced) || slices.ContainsFunc(found, isForeign) {
		return nil, unknown
	}
	for _, scheme := range append(slices.Clip(found), s.untraced) {
		if may, unknown := scheme.has(use.Kind.Type); may {
			return nil, unknown
		}
	}
	// Other projects' initialisers add to client-go's scheme unseen.
	if !found[0].Made.Valid() && !use.Kind.IsBuiltIn() && !m.Kinds.IsOwn(use.Kind) {
		return nil, unknown
	}
	// A project that is given the manager may register its own types.
	for _, call := range m.handOvers() {
		if library.Project(call.Instr().Name) == library.Project(use.Kind.Type) && !m.Kinds.IsOwn(use.Kind) {
			return nil, call
		}
	}
	return found[0], unknown
}

// encodesByScheme reports whether a request looks the Go type of its object up; an apply configuration names its kind.
func (m *Model) encodesByScheme(request flow.Ref) bool {
	return request.Library().Style != library.Clientset && !request.Library().Apply
}

// Registrar returns the package whose AddToScheme certainly registers a kind, if the code at a place can import it.
func (m *Model) Registrar(kind kinds.Kind, at flow.Ref) (path string, ok bool) {
	path, _ = summary.SplitName(kind.Type)
	home := m.Package(path)
	if home == nil || home.Dependency {
		return path, kubernetes.InClientGoScheme(path)
	}
	declares := len(m.GlobalUses(path+".AddToScheme")) > 0 || m.Func(path+".AddToScheme") != nil
	return path, declares && !m.WithImports(home)[at.Frame.Func.Pkg]
}

// schemes holds what each scheme of a binary is given, wherever and whenever that happens.
type schemes struct {
	*Model
	// byKey has a Site for a scheme or builder that is made, a name for a global, and a Value for functions.
	byKey map[any]*Scheme
	// untraced stands for a scheme that could be any.
	untraced *Scheme
	// tracing are the values whose schemes are being looked for.
	tracing map[flow.Value]bool
}

func (m *Model) schemes() *schemes {
	type key struct{}
	return code.Memo(m.Code, key{}, func() *schemes {
		s := &schemes{Model: m, untraced: &Scheme{}, tracing: map[flow.Value]bool{}}
		s.byKey = map[any]*Scheme{library.GlobalScheme: {builtIn: true}}
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			mayRegister := in.IsCall() && f.Callee(index) == nil || in.Op == summary.Composite
			if mayRegister && m.mayRun(f) {
				s.take(f, index)
			}
		})
		return s
	})
}

func (s *schemes) at(key any) (scheme *Scheme, isNew bool) {
	if isNew = s.byKey[key] == nil; isNew {
		s.byKey[key] = &Scheme{}
	}
	return s.byKey[key], isNew
}

// behind lists the schemes that a value may be.
func (s *schemes) behind(value flow.Value) (found []*Scheme) {
	if s.tracing[value] {
		return []*Scheme{s.untraced}
	}
	s.tracing[value] = true
	defer delete(s.tracing, value)
	for _, origin := range s.Origins(value) {
		switch in := origin.Instr(); {
		case origin.Role() == library.NewScheme:
			scheme, _ := s.at(origin.Site())
			scheme.Made = origin.Ref
			found = append(found, scheme)
		case in.Op == summary.Global && in.Name == library.GlobalScheme:
			found = append(found, s.byKey[in.Name])
		case len(s.tracing) == 1 && s.isPassedToValue(origin):
			// A function that is used as a value is read where that is called.
		case origin.Role() == library.ManagerScheme && library.IsManager(origin.Arg(0).Instr().Type):
			found = append(found, s.ofManagers(origin.Arg(0))...)
		case origin.Role() == library.ManagerScheme:
			found = append(found, s.ofClients(s.Requests.ClientOrigins(origin.Arg(0).Whole()))...)
		default:
			found = append(found, s.untraced)
		}
	}
	return found
}

func (s *schemes) isPassedToValue(origin flow.Origin) bool {
	return origin.Op() == summary.Param && origin.Path.Empty() && len(s.Mentions(origin.Frame.Func)) > 0
}

func (s *schemes) ofManagers(value flow.Ref) (found []*Scheme) {
	managers, all := s.Managers.ManagersOf(value)
	if !all {
		return []*Scheme{s.untraced}
	}
	for _, manager := range managers {
		found = append(found, s.ofManager(manager)...)
	}
	return found
}

var clientScheme = library.ManagerOption(library.NewClient, "Scheme")

func (s *schemes) ofManager(manager *managers.Manager) []*Scheme {
	values := slices.Concat(manager.Setting("Scheme", nil), manager.Setting("Client", clientScheme))
	if manager.Made.Role() == library.NewCluster && len(values) == 0 {
		return []*Scheme{s.untraced}
	}
	return s.orDefault(values)
}

// orDefault lists the schemes of an option, which is client-go's if it is never set.
func (s *schemes) orDefault(values []flow.Value) (found []*Scheme) {
	for _, value := range values {
		found = append(found, s.behind(value)...)
	}
	if len(found) == 0 {
		return []*Scheme{s.byKey[library.GlobalScheme]}
	}
	return found
}

func (s *schemes) ofClients(clients []flow.Origin) (found []*Scheme) {
	for _, client := range clients {
		switch client.Role() {
		case library.CachedClient, library.LiveReader, library.ManagerCache:
			found = append(found, s.ofManagers(client.Arg(0))...)
		case library.NewClient:
			found = append(found, s.orDefault(s.Managers.Setting(client.Subject().Whole(), clientScheme))...)
		default:
			found = append(found, s.untraced)
		}
	}
	return found
}
