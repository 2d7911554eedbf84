// Package fields asks which parts of an object a controller's code touches, on any path.
package fields

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Controller answers for the code that one controller may run.
type Controller struct {
	*operator.Operator
	controller *controllers.Controller
}

// Of returns the questions about a controller.
func Of(o *operator.Operator, c *controllers.Controller) Controller { return Controller{o, c} }

func (c Controller) has(test func(code.Step) bool) bool {
	return c.Controllers.Uses(c.controller, func(site code.Site) bool { return test(c.Code.RootRef(site)) })
}

// UsesContent reports whether it reads or sets anything of a kind's objects but their metadata.
func (c Controller) UsesContent(kind kinds.Kind) bool {
	isContent := func(field string) bool { return field != code.MetadataField && field != library.TypeField }
	return c.has(func(at code.Step) bool {
		in := at.Instr()
		return in.Owner == kind.Type && (isField(at) && isContent(in.Name) || slices.ContainsFunc(in.Fields, isContent))
	})
}

// UsesStatus reports whether it reads or sets the status of a kind's objects.
func (c Controller) UsesStatus(kind kinds.Kind) bool {
	return c.has(func(at code.Step) bool {
		return isField(at) && at.Instr().Owner == kind.Type && at.Instr().Name == library.StatusField
	})
}

func isField(at code.Step) bool {
	return at.Instr().Op == summary.FieldAddr || at.Instr().Op == summary.FieldValue
}

// OnlyLooksFor reports whether it gets, creates or deletes objects of a kind, and uses no more than that they exist.
func (c Controller) OnlyLooksFor(kind kinds.Kind) (requested bool) {
	seen := map[code.Step]bool{}
	isUsed := func(object code.Step) bool { return !c.isOnlyNamed(object, seen) }
	for at := range code.Sites(c.controller.Trees, library.Request, library.CreateOrUpdate) {
		if !c.Requests.KindsOf(at).Has(kind) {
			continue
		}
		switch at.Library().Verb {
		case "create", "delete":
		case "get":
			if slices.ContainsFunc(c.Requests.ObjectsRead(at), isUsed) {
				return false
			}
		default:
			return false
		}
		requested = true
	}
	return requested && !c.UsesContent(kind)
}

// isOnlyNamed reports whether an object goes nowhere but to requests, and to code that takes its name.
func (c Controller) isOnlyNamed(object code.Step, seen map[code.Step]bool) bool {
	if seen[object] {
		return true
	}
	seen[object] = true
	return !slices.ContainsFunc(code.Users(object), func(use code.Step) bool {
		switch in := use.Instr(); {
		case !use.Frame.Func.Matters(use.Index), use.Role() == library.Request, library.NamesObject(in, use.Library()):
			return false
		case in.Op == summary.Store:
			return use.Arg(0) != object
		case in.Op == summary.Box, in.Op == summary.Phi, isField(use) &&
			in.Name == code.MetadataField, c.returnsIt(use, object):
			return !c.isOnlyNamed(use, seen)
		}
		return use.Instr().Op != summary.BinOp && use.Instr().Op != summary.Extract
	})
}

// returnsIt reports whether a call only gives back the object that it is passed.
func (c Controller) returnsIt(call, object code.Step) bool {
	return call.Instr().IsCall() && code.Every(c.Code.Origins(call.Whole()), func(o flow.Origin) bool {
		return o.Ref == object
	})
}

// RemovesFinalizer reports whether it takes a finalizer off objects of a kind.
func (c Controller) RemovesFinalizer(kind kinds.Kind) bool {
	return c.has(func(at code.Step) bool {
		return at.Role() == library.ChangeFinalizer && at.Library().Text == "remove" &&
			c.Kinds.Of(at.Subject().Whole()).Has(kind)
	})
}

// Sets reports whether it gives a field of that name a value, or hands its address on.
func (c Controller) Sets(field string) bool {
	return c.has(func(at code.Step) bool {
		if in := at.Instr(); in.Op != summary.FieldAddr || in.Name != field {
			// conditions.MarkTrue(widget, "Ready")
			isHelper := field == "Conditions" && in.IsCall() && library.Has(in.Name, library.SetsCondition)
			return isHelper || slices.Contains(in.Fields, field)
		}
		return slices.ContainsFunc(code.Users(at), func(use code.Step) bool { return use.Instr().Op != summary.Load })
	})
}
