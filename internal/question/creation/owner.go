package creation

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

const ownerReferences = "OwnerReferences"

var controllerFlag = summary.Field{Owner: library.OwnerReference, Name: "Controller"}

// Owners is what owner references a controller gives to the objects of a kind.
type Owners struct {
	// Plain are the places that give them an owner that is not their controller.
	Plain []code.Step
	// Creates are the calls that create them.
	Creates []code.Step
	// Sole is the one place in Plain, if it serves no other kind and names the primary as the owner.
	Sole code.Step
	// Controlled answers whether anything in the program makes the primary their controller.
	Controlled question.Answer
}

// ownerSearch gathers what a controller's requests show of the owners of a kind.
type ownerSearch struct {
	*Questions
	Owners
	controller *controllers.Controller
	kind       kinds.Kind
	// unfollowed is a create whose object may be given owners in a place that was not seen.
	unfollowed code.Step
	// mayAdopt is set if objects of the kind may also be written that were not made for one of Creates.
	mayAdopt bool
}

// OwnersOf describes the owners of the objects of a kind that a controller makes or adopts.
func (m *Questions) OwnersOf(c *controllers.Controller, kind kinds.Kind) Owners {
	s := ownerSearch{Questions: m, controller: c, kind: kind}
	for at := range code.Sites(c.Trees, library.SetOwner) {
		if owned := m.Kinds.Of(at.Subject().Whole()); owned.Has(kind) && setsController(at) {
			return Owners{Controlled: question.Yes(at)}
		} else if owned.Has(kind) {
			s.Plain = append(s.Plain, at)
		}
	}
	for at := range code.Sites(c.Trees, library.Request, library.CreateOrUpdate) {
		s.request(at)
	}
	if len(s.Plain)+len(s.Creates) > 0 {
		s.Controlled, s.Sole = s.controlled(), s.sole()
	}
	return s.Owners
}

func setsController(call code.Step) bool { return call.Library().Text != "" }

func (s *ownerSearch) request(at code.Step) {
	request, _ := s.Requests.Of(at)
	if request.IsRead() || request.Verb == "delete" || request.Subresource != "" {
		return
	}
	written := s.Requests.KindsOf(at)
	object, creates := requests.Creates(at)
	switch {
	case !written.Has(s.kind):
		s.mayAdopt = s.mayAdopt || written.Open
	case creates:
		s.Creates = append(s.Creates, at)
		s.follow(at, object)
	case request.Apply == requests.Yes && request.Object.Valid() && s.isConfiguration(request.Object):
		if s.Creates = append(s.Creates, at); s.handWrittenController().Valid() {
			s.unfollowed = at
		}
	case request.Apply == requests.Yes && request.Object.Valid():
		s.Creates = append(s.Creates, at)
		s.follow(at, request.Object)
		// A patch type of the project's own may send another body than the object.
		if s.hasOwnPatch(at) {
			s.unfollowed = at
		}
	case request.MayCreate():
		s.unfollowed, s.mayAdopt = at, true
	default:
		s.mayAdopt = true
	}
}

func (s *ownerSearch) hasOwnPatch(apply code.Step) bool {
	return slices.ContainsFunc(apply.Args()[1:], func(arg code.Step) bool {
		return slices.Contains(arg.Type().Methods, "Data") && slices.ContainsFunc(s.Concrete(arg.Whole()), func(o flow.Origin) bool {
			return s.Home(o.Type().Named) != nil
		})
	})
}

// isConfiguration reports whether a value is an apply configuration, which gets owners only from its own methods.
func (s *ownerSearch) isConfiguration(object code.Step) bool {
	return code.Every(s.Concrete(object.Whole()), func(o flow.Origin) bool { return o.IsConcrete() && !o.Type().Is(summary.Object) })
}

// follow looks at all that gives a new object its owners.
func (s *ownerSearch) follow(create, object code.Step) {
	assigned, all := s.AssignmentsTo(object, s.kind, ownerReferences)
	mayControl := slices.ContainsFunc(assigned.Helpers, setsController) || slices.ContainsFunc(assigned.Values, func(list flow.Value) bool {
		return len(s.Origins(list.Select(flow.Elem, flow.Step{Field: controllerFlag}))) > 0
	})
	// stored.OwnerReferences = desired.OwnerReferences
	own := s.AllOrigins(object.Whole())
	isCopied := slices.ContainsFunc(assigned.Values, func(list flow.Value) bool {
		return slices.ContainsFunc(s.AllOrigins(list.Select(flow.Elem)), func(origin flow.Origin) bool {
			isOwn := slices.ContainsFunc(own, func(o flow.Origin) bool { return o.Ref == origin.Ref })
			return !isOwn && slices.ContainsFunc(slices.Collect(origin.Route()), func(at code.Step) bool {
				return at.Instr().Name == ownerReferences && slices.Contains(origin.Path.Fields(), ownerReferences)
			})
		})
	})
	if !all || mayControl || isCopied {
		s.unfollowed = create
		return
	}
	for _, list := range assigned.Values {
		for _, reference := range s.Origins(list.Select(flow.Elem)) {
			s.Plain = append(s.Plain, reference.Ref)
		}
	}
}

func (s *ownerSearch) controlled() question.Answer {
	certain, possible := s.controllerCalls()
	if certain.Valid() {
		return question.Yes(certain)
	}
	// Objects that were followed from their making to their creation got no controller from code for unknown kinds.
	isSettled := len(s.Creates) > 0 && !s.unfollowed.Valid() && (len(s.Plain) > 0 || !s.mayAdopt)
	if !possible.Valid() {
		possible = s.handWrittenController()
	}
	switch {
	case isSettled, code.Every(s.Creates, s.getsPlainPrimary):
		return question.No
	case possible.Valid():
		return question.Unknown(possible, "the kind of the object that gets this controller reference is not known")
	case s.unfollowed.Valid() && (len(s.Plain) == 0 || s.handsObjectsOn()):
		return question.Unknown(s.unfollowed, "not all that sets the owners of this object could be followed")
	}
	return question.No
}

// getsPlainPrimary reports whether the library makes the primary a plain owner of a new object. That replaces any
// other reference to the primary, so it does not matter what else has handled the object.
func (s *ownerSearch) getsPlainPrimary(create code.Step) bool {
	primary, known := s.controller.Primary()
	object, _ := requests.Creates(create)
	if !known || !object.Valid() {
		return false
	}
	created := s.Origins(object.Whole())
	return slices.ContainsFunc(s.Plain, func(call code.Step) bool {
		isForPrimary := call.Role() == library.SetOwner && s.Kinds.Of(call.Arg(0).Whole()).Has(primary)
		return isForPrimary && code.Every(s.Origins(call.Subject().Whole()), func(owned flow.Origin) bool {
			return slices.ContainsFunc(created, func(origin flow.Origin) bool { return origin.Value == owned.Value })
		})
	})
}

// controllerCalls returns a call, anywhere in the program, that makes the primary the controller of the kind,
// and one that may.
func (s *ownerSearch) controllerCalls() (certain, possible code.Step) {
	primary, known := s.controller.Primary()
	inReconciles := map[*program.Func]bool{}
	code.Cover(inReconciles, s.Controllers.Reconciles()...)
	calls := slices.DeleteFunc(s.CallSites(program.Owners, library.SetOwner), func(call code.Step) bool {
		return inReconciles[call.Frame.Func]
	})
	for call := range code.Sites(s.Controllers.Reconciles(), library.SetOwner) {
		calls = append(calls, call)
	}
	for _, call := range slices.DeleteFunc(calls, func(call code.Step) bool { return !setsController(call) }) {
		owners, owned := s.Kinds.Of(call.Arg(0).Whole()), s.Kinds.Of(call.Subject().Whole())
		switch mayBePrimary := !known || owners.Open || owners.Has(primary); {
		case mayBePrimary && owned.Has(s.kind):
			return call, call
		case mayBePrimary && owned.Open:
			possible = call
		}
	}
	return code.Step{}, possible
}

// handWrittenController returns a place at which the controller makes a controller reference itself.
func (s *ownerSearch) handWrittenController() (at code.Step) {
	runs := s.Reachable(code.Tops(s.controller.Trees)...)
	s.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
		isLiteral := in.Owner == controllerFlag.Owner && slices.Contains(in.Fields, controllerFlag.Name)
		isHelper := in.IsCall() && (library.Has(in.Name, library.OwnerSetter) || f.Library(index).Role == library.ControllerRef)
		if (isLiteral || isHelper) && runs[f] {
			at = s.Root(f).At(index)
		}
	})
	for _, site := range slices.Concat(s.RemoteStores(controllerFlag), s.Initialisers(controllerFlag)) {
		if site.Instr().Op == summary.Store {
			at = s.RootRef(site)
		}
	}
	return at
}

// handsObjectsOn reports whether the controller may give an object of the kind to code that was not followed.
func (s *ownerSearch) handsObjectsOn() bool {
	mayBeOfKind := func(arg code.Step) bool {
		if !arg.Type().Is(summary.Object) {
			return false
		}
		given := s.Kinds.Of(arg.Whole())
		return given.Open || given.Has(s.kind)
	}
	return slices.ContainsFunc(s.controller.Trees, func(tree *code.Tree) bool {
		return len(tree.Cut) > 0 || slices.ContainsFunc(tree.Open, func(call code.Step) bool {
			return slices.ContainsFunc(call.Args(), mayBeOfKind)
		})
	})
}

func (s *ownerSearch) sole() code.Step {
	primary, known := s.controller.Primary()
	if !known || len(s.Plain) == 0 || s.Plain[0].Role() != library.SetOwner {
		return code.Step{}
	}
	call := s.RootRef(s.Plain[0].Site())
	_, servesOneKind := s.Kinds.Of(call.Subject().Whole()).One()
	owner, hasOneOwner := s.Kinds.Of(call.Arg(0).Whole()).One()
	isOnly := code.Every(s.Plain, func(at code.Step) bool { return at.Site() == call.Site() })
	if isOnly && servesOneKind && hasOneOwner && owner.Is(primary) {
		return s.Plain[0]
	}
	return code.Step{}
}
