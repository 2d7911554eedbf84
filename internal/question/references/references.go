// Package references asks how a reconcile comes by the name of an object that it requests.
package references

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Part is what a name is taken from.
type Part uint8

// The parts. Those from Name on belong to an object.
const (
	// Setting is a constant, a flag or anything else that the process is given.
	Setting Part = iota + 1
	// Key is the name in the key that is reconciled.
	Key
	Namespace
	OwnerReference
	Name
	Label
	Annotation
	// Spec stands for all that is neither metadata nor status.
	Spec
	Status
)

// Source is one thing that a name is made of.
type Source struct {
	Part Part
	// Of are the kinds of the object, if it is a part of one.
	Of kinds.Set
	At code.Step
}

// NameOf lists what the name in a Get is made of, leaving out what is not known.
func NameOf(o *operator.Operator, get code.Step, top *code.Frame) []Source {
	s := search{Operator: o, top: top, seen: map[flow.Value]bool{}}
	name := get.Arg(min(2, len(get.Args())-1))
	if library.IsObjectKey(name.Type()) {
		s.value(name.Select(flow.Field("Name")))
	} else {
		s.value(name.Whole())
	}
	// key := client.ObjectKeyFromObject(&corev1.Secret{ObjectMeta: ...})
	if len(s.found) == 1 && s.found[0].Part == Name && s.found[0].At.Type().Is(summary.Object) {
		return s.givenName(s.found[0], o.Requests.KindsOf(get))
	}
	return s.found
}

// SourcesOf lists what a text is made of, leaving out what is not known.
func SourcesOf(o *operator.Operator, text flow.Value) []Source {
	s := search{Operator: o, seen: map[flow.Value]bool{}}
	s.value(text)
	return s.found
}

// givenName returns the specs that an object's name is taken from, if it is of the kind that is read and was built
// with such a name.
func (s *search) givenName(name Source, read kinds.Set) []Source {
	if kind, ok := read.One(); ok && name.Of.Has(kind) {
		s.value(name.At.Select(flow.Field(code.MetadataField), flow.Field("Name")))
	}
	if specs := slices.DeleteFunc(s.found, func(source Source) bool { return source.Part != Spec }); len(specs) > 0 {
		return specs
	}
	return []Source{name}
}

type search struct {
	*operator.Operator
	top   *code.Frame
	seen  map[flow.Value]bool
	found []Source
}

func (s *search) value(v flow.Value) {
	if s.seen[v] {
		return
	}
	s.seen[v] = true
	for _, origin := range s.Code.AllOrigins(v) {
		if source, ok := s.inObject(origin); ok {
			s.found = append(s.found, source)
		} else {
			s.outside(origin)
		}
	}
}

// outside classifies a value that no field of an object holds.
func (s *search) outside(origin flow.Origin) {
	add := func(part Part) { s.found = append(s.found, Source{Part: part, At: origin.Ref}) }
	isKey := origin.Frame == s.top && origin.Index == s.top.Func.Params-1 || origin.Role() == library.TakeKey
	switch op := origin.Op(); {
	case isKey && slices.Contains(origin.Path.Fields(), "Namespace"):
		add(Namespace)
	case isKey:
		add(Key)
	case origin.Role() == library.ControllerOf:
		add(OwnerReference)
	case op == summary.Const, op == summary.Global, op == summary.Param, origin.Role() == library.Flag:
		add(Setting)
	case op == summary.BinOp, op == summary.Call && origin.Role() != library.Request:
		for _, arg := range origin.Args() {
			s.argument(arg)
		}
	}
}

func (s *search) argument(arg code.Step) {
	switch t := arg.Type(); {
	case t.Is(summary.Object): // client.ObjectKeyFromObject(widget)
		s.found = append(s.found, Source{Name, s.Kinds.Of(arg.Whole()), arg})
	case t.Class == summary.Slice: // fmt.Sprintf("%s-tls", widget.Name)
		s.value(arg.Select(flow.Elem))
	case t.Class == summary.String, t.Abstract() && !t.Is(summary.Context):
		s.value(arg.Whole())
	}
}

var metadataParts = map[string]Part{
	"Name": Name, "Namespace": Namespace, "Labels": Label, "Annotations": Annotation, "OwnerReferences": OwnerReference,
}

// inObject classifies a value by the last object that it is selected from.
func (s *search) inObject(origin flow.Origin) (source Source, ok bool) {
	for _, at := range append([]code.Step{origin.Ref}, slices.Collect(origin.Route())...) {
		in := at.Instr()
		isField := in.Op == summary.FieldAddr || in.Op == summary.FieldValue
		switch {
		case at.Role() == library.Getter: // widget.GetName()
			object := at.Arg(0)
			if object.Instr().Op == summary.FieldAddr { // the method is promoted from ObjectMeta
				object = object.Arg(0)
			}
			source = Source{metadataParts[at.Library().Text], s.Kinds.Of(object.Whole()), at}
		case !isField:
		case in.Owner == library.OwnerReference:
			source = Source{Part: OwnerReference, At: at}
		case at.Arg(0).Type().Is(summary.Object):
			source = Source{Spec, s.Kinds.Of(at.Arg(0).Whole()), at}
			switch in.Name {
			case library.StatusField:
				source.Part = Status
			case library.MetadataField:
				source.Part = Name
			}
		case in.Owner == library.ObjectMeta && source.Part == Name:
			source.Part = metadataParts[in.Name]
		}
	}
	return source, source.At.Valid()
}

// IsBinding reports whether a field of a built-in object is filled in only with the name of an existing object
// of the kind.
func (s Source) IsBinding(kind kinds.Kind) bool {
	return s.Part == Spec && slices.ContainsFunc(s.Of.List, func(of kinds.Kind) bool {
		return of.IsEvent() || of.IsBuiltIn() && kind.IsBuiltIn() && kubernetes.IsBoundTo(of.Name, kind.Name)
	})
}

// ComesWithCluster reports whether the objects of a kind are there before any operator runs.
func ComesWithCluster(kind kinds.Kind) bool { return kubernetes.ComesWithCluster(kind.Group) }

// IsAnnounced reports whether a controller watches a kind whose status changes when an object of this kind appears.
func IsAnnounced(c *controllers.Controller, kind kinds.Kind) bool {
	return kind.IsBuiltIn() && slices.ContainsFunc(c.Watches, func(w *controllers.Watch) bool {
		return slices.ContainsFunc(w.Kinds.List, func(watched kinds.Kind) bool {
			return kubernetes.Announces(watched.String(), kind.Name)
		})
	})
}

// WatchesPartsOf reports whether a controller watches what the status of a kind sums up, as the Pods of a Deployment.
func WatchesPartsOf(c *controllers.Controller, kind kinds.Kind) bool {
	return slices.ContainsFunc(c.Watches, func(w *controllers.Watch) bool {
		return len(w.Predicates) == 0 && slices.ContainsFunc(w.Kinds.List, func(watched kinds.Kind) bool {
			return watched.IsBuiltIn() && kubernetes.Announces(kind.String(), watched.Name)
		})
	})
}

// IsSoughtAmongOwners reports whether a return is taken because of what some object's owner references hold,
// after a read.
func IsSoughtAmongOwners(o *operator.Operator, read, exit code.Step) bool {
	s := search{Operator: o}
	for guard := range exit.Dominating() {
		if !code.RunsBefore(read, guard.Branch) {
			break
		}
		if !guard.TestsError() &&
			slices.ContainsFunc(o.Code.LocalSources(guard.Cond().Whole(), nil), func(origin flow.Origin) bool {
				source, _ := s.inObject(origin)
				return source.Part == OwnerReference
			}) {
			return true
		}
	}
	return false
}
