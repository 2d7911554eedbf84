package usage

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// take notes what an instruction adds to a scheme or to a scheme builder.
func (s *schemes) take(f *program.Func, index int) {
	if f.Library(index).Role == library.SchemeRegister {
		for _, call := range s.perBuilder(s.Root(f).At(index)) {
			s.register(call)
		}
		return
	}
	for _, arg := range f.Instrs[index].Args {
		if f.Instrs[arg].Type.Named != library.Scheme {
			continue
		}
		call := s.Root(f).At(index)
		if added := s.addedBy(call); added != nil {
			for _, scheme := range s.behind(call.Frame.At(arg).Whole()) {
				scheme.includes, scheme.Filled = append(scheme.includes, added), append(scheme.Filled, call)
			}
		}
	}
}

// perBuilder puts a call in a method of the project's own builder type into the context of each caller.
//
//	func (b *Builder) Register(objects ...runtime.Object) { b.SchemeBuilder.Register(...) }
func (s *schemes) perBuilder(call flow.Ref) (calls []flow.Ref) {
	f := call.Frame.Func
	if holderOf(call.Arg(0)).Instr().Op != summary.Param || len(s.Mentions(f)) > 0 {
		return []flow.Ref{call}
	}
	for _, site := range slices.Concat(s.Calls(f), s.Invokes(f)) {
		for _, frame := range s.Callees(s.RootRef(site)).Frames {
			if frame.Func == f {
				calls = append(calls, frame.At(call.Index))
			}
		}
	}
	return calls
}

// holderOf returns the struct that a builder is a field of, or else the builder.
func holderOf(builder flow.Ref) flow.Ref {
	for builder.Instr().Op == summary.FieldAddr {
		builder = builder.Arg(0)
	}
	return builder
}

// addedBy returns what a call adds to the scheme that it is given, or nil.
func (s *schemes) addedBy(call flow.Ref) *Scheme {
	in := call.Instr()
	isUse := func(arg flow.Ref) bool { return arg.Instr().Type.Is(summary.Object | summary.Context) }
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
	case len(results) > 1, len(results) == 1 && !results[0].IsError(), slices.ContainsFunc(call.Args(), isUse):
		return s.ofUser(in.Name)
	case in.Op == summary.CallValue:
		return s.ofFunctions(call.Arg(0).Whole())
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
	case kubernetes.InClientGoScheme(pkg), declared && group.Version != "" && s.Package(pkg) != nil:
		return &Scheme{packages: []string{pkg}}
	case declared && group.Version != "":
		return &Scheme{packages: append([]string{pkg}, library.RegisteredAlong(pkg)...)}
	case library.RegistersOwnTypesOnly(pkg) && !library.IsCore(name):
		return &Scheme{projects: []string{library.Project(name)}, packages: library.RegisteredAlong(pkg)}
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

// ofFunctions returns what the functions that a value may be add to a scheme.
func (s *schemes) ofFunctions(function flow.Value) *Scheme {
	added, isNew := s.at(function)
	if !isNew {
		return added
	}
	origins := s.Origins(function)
	added.open = len(origins) == 0 && function.Path.Empty()
	for _, origin := range origins {
		in, part := origin.Instr(), &Scheme{open: true}
		switch {
		case origin.Role() == library.SchemeBuilder:
			part = s.ofFunctions(origin.Arg(0).Select(flow.Elem))
		case in.IsCall():
		case origin.Frame.Func.Callee(origin.Index) != nil:
			part = s.ofBodies(s.Callbacks(origin.Ref, origin.Value, flow.Handed))
		case in.Op == summary.Bound && library.Lookup(in.Name).Role == library.SchemeBuild:
			part = &Scheme{includes: s.builders(origin.Arg(0))}
		case in.Op == summary.Global && s.InProject(in.Name):
			continue // a builder that is filled by Register
		case in.Op == summary.Global, in.Op == summary.FuncRef:
			part = s.ofUnseen(in.Name)
		}
		added.includes = append(added.includes, part)
	}
	return added
}

// ofBodies returns what first-party functions add to the scheme that they are called with.
func (s *schemes) ofBodies(callees flow.Callees) *Scheme {
	added := &Scheme{}
	isScheme := func(arg flow.Ref) bool { return arg.Instr().Type.Named == library.Scheme }
	for _, frame := range callees.Frames {
		for index := range frame.Func.Instrs {
			call := frame.At(index)
			switch op := call.Instr().Op; {
			case op == summary.Closure && frame.Func.Callee(index) != nil:
				added.includes = append(added.includes, s.ofFunctions(call.Whole()))
			case !call.Instr().IsCall() || !slices.ContainsFunc(call.Args(), isScheme):
			case op != summary.CallValue && len(s.Callees(call).Frames) > 0:
				added.includes = append(added.includes, s.ofBodies(s.Callees(call)))
			default:
				if part := s.addedBy(call); part != nil {
					added.includes = append(added.includes, part)
				}
			}
		}
	}
	return added
}

// builders lists the scheme builders that a pointer may refer to.
func (s *schemes) builders(pointer flow.Ref) (found []*Scheme) {
	for _, origin := range s.Origins(holderOf(pointer).Whole()) {
		var key any = origin.Site()
		home := origin.Frame.Func.Pkg.Path
		switch in := origin.Instr(); {
		case in.Op == summary.Global && !s.InProject(in.Name): // a dependency's initialisers are not all read
			builder, _ := s.at(in.Name)
			found = append(found, s.ofUnseen(in.Name), builder)
			continue
		case in.Op == summary.Global:
			key, home = in.Name, s.Home(in.Name).Path
		case in.Op != summary.Alloc:
			found = append(found, s.untraced, &Scheme{open: true})
			continue
		}
		builder, isNew := s.at(key)
		if found = append(found, builder); !isNew {
			continue
		}
		builder.packages = []string{home}
		if pointer.Type().Elem != nil && pointer.Type().Elem.Class == summary.Slice {
			builder.includes = append(builder.includes, s.ofFunctions(pointer.Select(flow.Deref, flow.Elem)))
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
		added = s.ofFunctions(call.Arg(1).Select(flow.Elem))
	}
	for _, builder := range s.builders(call.Arg(0)) {
		builder.includes = append(builder.includes, added)
	}
}
