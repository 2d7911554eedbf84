package requests

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Clients lists where the client of a request comes from: as a rule, calls with the role CachedClient,
// LiveReader, ManagerCache, NewClient or NewCache. It looks through the project's own wrappers; where
// one of them turns to a client of another family, that request stands for the client.
func (m *Model) Clients(request flow.Ref) []flow.Origin {
	client, method := clientOf(request)
	return m.clientsFor(client.Whole(), method)
}

// ClientOrigins is Clients for a value.
func (m *Model) ClientOrigins(client flow.Value) []flow.Origin {
	return m.clientsFor(client, "Get")
}

// clientOf returns the client of a request, and the method that is called on it first.
func clientOf(request flow.Ref) (client flow.Ref, method string) {
	number, isArgument := request.Library().Operand("client")
	if method = code.CallName(request); isArgument || method == "" {
		method = "Get"
	}
	return request.Arg(number), method
}

func (m *Model) clientsFor(client flow.Value, method string) []flow.Origin {
	type key struct {
		flow.Value
		method string
	}
	return code.Memo(m.Code, key{client, method}, func() []flow.Origin {
		search := clientSearch{Model: m, seen: map[clientUse]bool{}}
		search.trace(client, method)
		// What only code that never runs would give counts if there is nothing else.
		if running := slices.DeleteFunc(slices.Clone(search.found), m.isIdle); len(running) > 0 {
			return running
		}
		return search.found
	})
}

func (m *Model) isIdle(origin flow.Origin) bool {
	return origin.Op() == summary.Param && origin.Frame.Entry != flow.Handed && m.IsIdle(origin.Frame.Func)
}

type clientSearch struct {
	*Model
	seen  map[clientUse]bool
	found []flow.Origin
}

// clientUse is a way to a client, with the method that is called on that. It leaves out the context,
// so that a wrapper that may wrap itself is entered once.
type clientUse struct {
	code.Site
	field  summary.Field
	method string
}

func (s *clientSearch) isNew(use clientUse) bool {
	isNew := !s.seen[use]
	s.seen[use] = true
	return isNew
}

func (s *clientSearch) trace(client flow.Value, method string) {
	origins := s.Origins(client)
	for _, origin := range origins {
		if isKnownClient(origin) || !s.lookBehind(origin, method) {
			s.found = append(s.found, origin)
		}
	}
	if len(origins) == 0 {
		// The field is set out of sight: var o Options; o.Apply(WithClient(c)); o.Client.Get(...)
		for _, unset := range s.AllOrigins(client) {
			s.lookBehind(unset, method)
		}
	}
}

// lookBehind follows an origin to the clients that it stands for, and reports whether there are any.
func (s *clientSearch) lookBehind(origin flow.Origin, method string) bool {
	var behind []flow.Value
	use := clientUse{Site: origin.Site(), method: method}
	switch field, inField := s.fieldOnRoute(origin); {
	case origin.Role() == library.StatusWriter:
		behind, method = []flow.Value{origin.Arg(0).Whole()}, code.CallName(origin.Ref)
	case origin.Op() == summary.Bound:
		// create := c.Create
		behind, method = []flow.Value{origin.Arg(0).Whole()}, code.CallName(origin.Ref)
	case origin.Role() == library.Snapshot:
		given, _ := origin.Library().Operand("client")
		behind, method = []flow.Value{origin.Arg(given).Whole()}, "Patch"
	case origin.IsConcrete() && s.Method(origin.Type().Named, method) != nil:
		return !s.isNew(use) || s.enter(origin, method)
	case inField && !origin.Path.Empty():
		// The struct that holds the client is lost from sight, so it may be any of its type.
		use = clientUse{field: field, method: method}
		for _, value := range s.FieldValues(field) {
			behind = append(behind, value)
		}
	case origin.Op() == summary.Param && origin.Path.Empty() && !origin.Frame.Caller.Valid():
		// factories := []func(client.Client) Handler{newHandler}
		for _, call := range s.ValueCalls(origin.Frame.Func) {
			if fromEnd := origin.Index - origin.Frame.Func.Params; -fromEnd < len(call.Instr().Args) {
				behind = append(behind, s.RootRef(call).Arg(fromEnd).Whole())
			}
		}
	}
	if len(behind) > 0 && s.isNew(use) {
		for _, value := range behind {
			s.trace(value, method)
		}
	}
	return len(behind) > 0
}

// fieldOnRoute returns the first field of a first-party struct that a client is taken out of.
func (s *clientSearch) fieldOnRoute(origin flow.Origin) (summary.Field, bool) {
	for at := range origin.Route() {
		in := at.Instr()
		held := in.Type
		if in.Op == summary.FieldAddr {
			held = held.Elem
		} else if in.Op != summary.FieldValue {
			continue
		}
		if held.Is(summary.Client) && s.Home(in.Owner) != nil {
			return summary.Field{Owner: in.Owner, Name: in.Name}, true
		}
	}
	return summary.Field{}, false
}

// enter follows a method of a wrapper to the clients that it leaves the work to, if there are any.
func (s *clientSearch) enter(wrapper flow.Origin, method string) (delegates bool) {
	if embedded := s.Embedded(wrapper, method); embedded.Valid() {
		s.trace(embedded, method)
		return true
	}
	for _, frame := range s.Methods(wrapper.Ref, wrapper, method).Frames {
		// func (c wrapper) Get(ctx, key, obj) error { return c.inner.Get(ctx, key, obj) }
		for inner := range code.Sites([]*flow.Tree{s.Walk(frame, program.Requests)}, library.Request) {
			if code.CallName(inner) != method {
				continue
			}
			if delegates = true; inner.Library().Style == Runtime {
				s.trace(inner.Arg(0).Whole(), method)
			} else {
				s.found = append(s.found, flow.Origin{Value: inner.Whole()})
			}
		}
		// func (c wrapper) Status() client.SubResourceWriter { return statusWrapper{c.inner.Status()} }
		for index := range frame.Func.Instrs {
			if inner := frame.At(index); inner.Role() == library.StatusWriter {
				s.trace(inner.Arg(0).Whole(), method)
				delegates = true
			}
		}
	}
	return delegates
}

// IsForwarded reports whether a request only passes on one that was made to a wrapper of the project's
// through a client's interface. That call is a request itself, and knows the object.
func (m *Model) IsForwarded(request flow.Ref) bool {
	if request.Role() != library.Request {
		return false
	}
	entered := request.Frame
	for entered.Caller.Valid() && entered.Entry != flow.Handed {
		entered = entered.Caller.Frame
	}
	_, method := summary.SplitName(entered.Func.Name)
	if method != code.CallName(request) || !entered.Func.Instrs[0].Type.Is(summary.Client) {
		return false
	}
	// A hook may hand back another version of the object: object, err = c.plugins.Mutate(ctx, object)
	objects := m.LocalOrigins(request.Subject().Whole())
	isGiven := func(object flow.Origin) bool { return object.Op() == summary.Param && object.Frame == entered }
	isOwn := func(object flow.Origin) bool { return object.IsConcrete() && !isGiven(object) }
	return slices.ContainsFunc(objects, isGiven) && !slices.ContainsFunc(objects, isOwn)
}

// isKnownClient reports whether the origin is a library's constructor of clients, or the request of a generated one.
func isKnownClient(origin flow.Origin) bool {
	return slices.Contains([]library.Role{
		library.CachedClient, library.LiveReader, library.ManagerCache, library.NewClient, library.NewCache,
		library.Request,
	}, origin.Role()) && (origin.Role() != library.Request || origin.Path.Empty())
}
