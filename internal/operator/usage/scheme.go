package usage

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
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

	// projects are those that are handed the scheme, and may register their own types.
	projects, packages, types []string
	builtIn                   bool
	// open is set when code that is not known adds to it.
	open     bool
	includes []*Scheme
}

func (s *Scheme) mayHave(named string, seen map[*Scheme]bool) bool {
	if seen[s] {
		return false
	}
	seen[s] = true
	pkg, _ := summary.SplitName(named)
	return s.open || s.builtIn && library.InClientGoScheme(pkg) || slices.Contains(s.packages, pkg) || slices.Contains(s.types, named) ||
		slices.Contains(s.projects, library.Project(named)) ||
		slices.ContainsFunc(s.includes, func(part *Scheme) bool { return part.mayHave(named, seen) })
}

// SchemeLacking returns the scheme of a use, if it certainly does not have the kind's Go type.
func (m *Model) SchemeLacking(use Use) *Scheme {
	if use.Kind.Form != kinds.Typed || !use.Informer && use.At.Library().Style == library.Clientset {
		return nil
	}
	s := m.schemes()
	type key struct{ flow.Ref }
	found := code.Memo(m.Code, key{use.At}, func() []*Scheme {
		if use.Informer {
			return s.ofManager(use.Manager, 0)
		}
		return s.ofClients(m.Requests.Clients(use.At), 0)
	})
	lacks := func(scheme *Scheme) bool {
		return scheme != s.untraced && !scheme.mayHave(use.Kind.Type, map[*Scheme]bool{})
	}
	if !code.Every(found, lacks) || s.untraced.mayHave(use.Kind.Type, map[*Scheme]bool{}) {
		return nil
	}
	// Other projects' initialisers add to client-go's scheme unseen.
	if !found[0].Made.Valid() && !use.Kind.IsBuiltIn() && !m.Kinds.IsOwn(use.Kind) {
		return nil
	}
	// A project that is given the manager may register its own types.
	if slices.ContainsFunc(m.handOvers(), func(call flow.Ref) bool { return library.Project(call.Instr().Name) == library.Project(use.Kind.Type) }) {
		return nil
	}
	return found[0]
}

// schemes holds what each scheme of a binary is given, wherever and whenever that happens.
type schemes struct {
	*Model
	// byKey has a Site for a scheme or builder that is made, a name for a global, and a Func for a function.
	byKey map[any]*Scheme
	// untraced stands for a scheme that could be any.
	untraced *Scheme
}

func (m *Model) schemes() *schemes {
	type key struct{}
	return code.Memo(m.Code, key{}, func() *schemes {
		s := &schemes{Model: m, byKey: map[any]*Scheme{library.GlobalScheme: {builtIn: true}}, untraced: &Scheme{}}
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			if in.IsCall() && f.Callee(index) == nil || in.Op == summary.Composite {
				s.take(f, index)
			}
		})
		return s
	})
}

func (s *schemes) at(key any) *Scheme {
	if s.byKey[key] == nil {
		s.byKey[key] = &Scheme{}
	}
	return s.byKey[key]
}

func (s *schemes) take(f *program.Func, index int) {
	if f.Library(index).Role == library.SchemeRegister {
		s.register(s.Root(f).At(index))
		return
	}
	for _, arg := range f.Instrs[index].Args {
		if f.Instrs[arg].Type.Named != library.Scheme {
			continue
		}
		call := s.Root(f).At(index)
		if added := s.addedBy(call); added != nil {
			for _, scheme := range s.behind(call.Frame.At(arg).Whole(), 0) {
				scheme.includes = append(scheme.includes, added)
			}
		}
	}
}

// addedBy returns what a call adds to the scheme that it is given, or nil.
func (s *schemes) addedBy(call flow.Ref) *Scheme {
	in := call.Instr()
	switch results := in.Type.Results(); {
	case in.Op == summary.Composite:
		return s.ofUser(in.Owner)
	case call.Role() == library.KnownTypes:
		if objects := call.Arg(-1); objects.Instr().Type.Class == summary.Slice {
			return s.ofObjects(objects.Select(flow.Elem))
		}
		return s.ofObjects(call.Arg(-1).Whole())
	case call.Role() == library.SchemeBuild:
		return &Scheme{includes: s.builders(call.Arg(0))}
	case len(results) > 1, len(results) == 1 && !results[0].IsError():
		return s.ofUser(in.Name)
	case slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool { return arg.Instr().Type.Is(summary.Object | summary.Context) }):
		return s.ofUser(in.Name)
	case in.Op == summary.CallValue:
		return s.ofFunctions(call.Arg(0).Whole(), 0)
	case in.Op == summary.Invoke && len(s.Implementations(call.Arg(0).Instr().Type, code.CallName(call))) > 0:
		return nil // the scheme is traced to the method's parameter
	}
	return s.ofUnseen(in.Name)
}

// ofUser returns what a function or struct that is there to use a scheme, not to fill it, may add all the same.
func (s *schemes) ofUser(name string) *Scheme {
	if library.IsCore(name) || s.Home(name) != nil {
		return nil
	}
	return &Scheme{projects: []string{library.Project(name)}}
}

// ofUnseen returns what a function whose body is not known adds to a scheme.
func (s *schemes) ofUnseen(name string) *Scheme {
	pkg, _ := summary.SplitName(name)
	group, declared := s.Group(pkg)
	switch {
	case pkg == library.ClientGoScheme:
		return &Scheme{builtIn: true}
	case library.InClientGoScheme(pkg), declared && group.Version != "" && s.Package(pkg) != nil:
		return &Scheme{packages: []string{pkg}}
	case declared && group.Version != "":
		return &Scheme{packages: append([]string{pkg}, library.RegisteredAlong...)}
	case library.RegistersOwnTypesOnly(pkg) && !library.IsCore(name):
		return &Scheme{projects: []string{library.Project(name)}, packages: library.RegisteredAlong}
	}
	return &Scheme{open: !library.IsCore(name)}
}

func (s *schemes) ofObjects(objects flow.Value) *Scheme {
	added := &Scheme{}
	for _, origin := range s.Concrete(objects) {
		added.open = added.open || !origin.IsConcrete()
		added.types = append(added.types, origin.Type().Named)
	}
	return added
}

// maxSchemeSteps bounds the way from a scheme to what fills it, and from a client to its scheme.
const maxSchemeSteps = 6

// ofFunctions returns what the functions that a value may be add to a scheme.
func (s *schemes) ofFunctions(function flow.Value, depth int) *Scheme {
	origins := s.Origins(function)
	added := &Scheme{open: depth > maxSchemeSteps || len(origins) == 0 && function.Path.Empty()}
	if added.open {
		return added
	}
	for _, origin := range origins {
		in, part := origin.Instr(), &Scheme{open: true}
		switch callee := origin.Frame.Func.Callee(origin.Index); {
		case origin.Role() == library.SchemeBuilder:
			part = s.ofFunctions(origin.Arg(0).Select(flow.Elem), depth+1)
		case in.IsCall():
		case callee != nil:
			part = s.at(callee)
		case in.Op == summary.Bound && library.Lookup(in.Name).Role == library.SchemeBuild:
			part = &Scheme{includes: s.builders(origin.Arg(0))}
		case in.Op == summary.Global && s.Home(in.Name) != nil:
			continue // a builder that is filled by Register
		case in.Op == summary.Global, in.Op == summary.FuncRef:
			part = s.ofUnseen(in.Name)
		}
		added.includes = append(added.includes, part)
	}
	return added
}

// builders lists the scheme builders that a pointer may refer to.
func (s *schemes) builders(pointer flow.Ref) (found []*Scheme) {
	for _, origin := range s.Origins(pointer.Whole()) {
		var key any = origin.Site()
		home := origin.Frame.Func.Pkg.Path
		switch in := origin.Instr(); {
		case in.Op == summary.Global && s.Home(in.Name) == nil:
			found = append(found, s.ofUnseen(in.Name), s.at(in.Name))
			continue
		case in.Op == summary.Global:
			key, home = in.Name, s.Home(in.Name).Path
		case in.Op != summary.Alloc:
			found = append(found, s.untraced, &Scheme{open: true})
			continue
		}
		_, seen := s.byKey[key]
		builder := s.at(key)
		if found = append(found, builder); seen {
			continue
		}
		builder.packages = []string{home}
		if origin.Type().Elem.Class == summary.Slice {
			builder.includes = append(builder.includes, s.ofFunctions(origin.Select(flow.Deref, flow.Elem), 0))
		}
	}
	return found
}

func (s *schemes) register(call flow.Ref) {
	var added *Scheme
	switch call.Library().Text {
	case "objects":
		added = s.ofObjects(call.Arg(1).Select(flow.Elem))
	case "builder":
		added = &Scheme{includes: s.builders(call.Arg(1))}
	default:
		added = s.ofFunctions(call.Arg(1).Select(flow.Elem), 0)
	}
	for _, builder := range s.builders(call.Arg(0)) {
		builder.includes = append(builder.includes, added)
	}
}

// behind lists the schemes that a value may be. A function stands for the scheme that it is called with.
func (s *schemes) behind(value flow.Value, depth int) (found []*Scheme) {
	if depth > maxSchemeSteps {
		return []*Scheme{s.untraced}
	}
	for _, origin := range s.Origins(value) {
		switch in := origin.Instr(); {
		case origin.Role() == library.NewScheme:
			scheme := s.at(origin.Site())
			scheme.Made = origin.Ref
			found = append(found, scheme)
		case in.Op == summary.Global && in.Name == library.GlobalScheme:
			found = append(found, s.at(in.Name))
		case in.Op == summary.Param && origin.Path.Empty() && len(s.Mentions(origin.Frame.Func)) > 0 && depth == 0:
			found = append(found, s.at(origin.Frame.Func))
		case origin.Role() == library.ManagerScheme && library.IsManager(origin.Arg(0).Instr().Type):
			found = append(found, s.ofManagers(origin.Arg(0), depth+1)...)
		case origin.Role() == library.ManagerScheme:
			found = append(found, s.ofClients(s.Requests.ClientOrigins(origin.Arg(0).Whole(), 0), depth+1)...)
		default:
			found = append(found, s.untraced)
		}
	}
	return found
}

func (s *schemes) ofManagers(value flow.Ref, depth int) (found []*Scheme) {
	managers, all := s.Managers.ManagersOf(value)
	if !all {
		return []*Scheme{s.untraced}
	}
	for _, manager := range managers {
		found = append(found, s.ofManager(manager, depth)...)
	}
	return found
}

func (s *schemes) ofManager(manager *managers.Manager, depth int) []*Scheme {
	values := slices.Concat(manager.Setting("Scheme", nil), manager.Setting("Client", library.ManagerOption(library.NewClient, "Scheme")))
	if manager.Made.Role() == library.NewCluster && len(values) == 0 {
		return []*Scheme{s.untraced}
	}
	return s.orDefault(values, depth)
}

// orDefault lists the schemes of an option, which is client-go's if it is never set.
func (s *schemes) orDefault(values []flow.Value, depth int) (found []*Scheme) {
	for _, value := range values {
		found = append(found, s.behind(value, depth+1)...)
	}
	if len(found) == 0 {
		return []*Scheme{s.at(library.GlobalScheme)}
	}
	return found
}

func (s *schemes) ofClients(clients []flow.Origin, depth int) (found []*Scheme) {
	for _, client := range clients {
		switch client.Role() {
		case library.CachedClient, library.LiveReader, library.ManagerCache:
			found = append(found, s.ofManagers(client.Arg(0), depth)...)
		case library.NewClient:
			found = append(found, s.orDefault(s.Managers.Setting(client.Subject().Whole(), library.ManagerOption(library.NewClient, "Scheme")), depth)...)
		default:
			found = append(found, s.untraced)
		}
	}
	return found
}
