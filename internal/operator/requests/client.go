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
// LiveReader, ManagerCache, NewClient or NewCache. It looks through the project's own wrappers.
func (m *Model) Clients(request flow.Ref) []flow.Origin {
	type key struct{ flow.Ref }
	return code.Memo(m.Code, key{request}, func() []flow.Origin {
		search := clientSearch{Model: m, seen: map[clientUse]bool{}}
		search.ofRequest(request)
		return search.found
	})
}

// ClientOrigins is Clients for a value.
func (m *Model) ClientOrigins(client flow.Value, _ int) []flow.Origin {
	search := clientSearch{Model: m, seen: map[clientUse]bool{}}
	search.trace(client, "Get")
	return search.found
}

type clientSearch struct {
	*Model
	seen  map[clientUse]bool
	found []flow.Origin
}

// clientUse is a client with the method that is called on it. It leaves out the context, so that a
// wrapper that may wrap itself is entered once.
type clientUse struct {
	code.Site
	method string
}

func (s *clientSearch) ofRequest(request flow.Ref) {
	call, method := request.Library(), code.CallName(request)
	client, _ := call.Operand("client")
	if call.Role == library.CreateOrUpdate || method == "" {
		method = "Get"
	}
	s.trace(request.Arg(client).Whole(), method)
}

func (s *clientSearch) trace(client flow.Value, method string) {
	for _, origin := range s.Origins(client) {
		isWrapper := origin.IsConcrete() && s.Method(origin.Type().Named, method) != nil
		if origin.Role() == library.StatusWriter || origin.Role() == library.Snapshot || isWrapper {
			if s.seen[clientUse{origin.Site(), method}] {
				continue
			}
			s.seen[clientUse{origin.Site(), method}] = true
		}
		switch {
		case origin.Role() == library.StatusWriter:
			s.trace(origin.Arg(0).Whole(), code.CallName(origin.Ref))
		case origin.Role() == library.Snapshot:
			given, _ := origin.Library().Operand("client")
			s.trace(origin.Arg(given).Whole(), "Patch")
		case !isWrapper || !s.enter(origin, method):
			s.found = append(s.found, origin)
		}
	}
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
			if code.CallName(inner) == method {
				s.ofRequest(inner)
				delegates = true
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
	objects := m.LocalOrigins(request.Subject().Whole())
	return code.Every(objects, func(object flow.Origin) bool { return object.Op() == summary.Param && object.Frame == entered })
}

// isKnownClient reports whether the origin is a library's constructor of clients, or of what a client reads from.
func isKnownClient(origin flow.Origin) bool {
	return slices.Contains([]library.Role{
		library.CachedClient, library.LiveReader, library.ManagerCache, library.NewClient, library.NewCache,
	}, origin.Role())
}
