package discovery

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// This file tells the reads that ask whether an API is served from those that are made for their objects.

func isRead(call flow.Ref) bool {
	return call.Role() == library.Request && (call.Library().Verb == "get" || call.Library().Verb == "list")
}

// onlyLooksForAPI reports whether a read has no other purpose than to see if an API is served.
func (m *Model) onlyLooksForAPI(read flow.Ref) bool {
	if !isRead(read) || read.Library().Style == library.Lister {
		return false
	}
	kind, ok := m.Requests.KindsOf(read).One()
	isList := read.Library().Verb == "list"
	switch {
	case !ok || !kind.HasGroup:
		return false
	case kind.IsCRD() && isList: // for _, crd := range crds.Items { if crd.Name == "widgets.example.com" {
		return !m.writesCRD(read.Frame) && len(m.ProbeAt(read).About.AddOns()) > 0
	case kind.IsCRD():
		return m.IgnoresContent(read) && !m.writesCRD(read.Frame)
	case kind.IsBuiltIn() || m.Kinds.IsOwn(kind):
		return false
	}
	// A Get that is not tested for NoMatch asks for its object.
	return (isList || m.ReasonsTested(read)[library.NoMatch]) && m.IgnoresContent(read)
}

// AbsenceError returns the reason of the error that a probe gets from a cluster that lacks what it asks for. It is
// "" if the probe gets an answer that leaves that out.
func (m *Model) AbsenceError(call flow.Ref) string {
	switch call.Role() {
	case library.MapKind:
		return library.NoMatch
	case library.DiscoverOne:
		// A helper that answers with a truth value has turned NotFound into false already.
		if call.Type().Results()[0].Class != summary.Bool {
			return library.NotFound
		}
	case library.Request:
		switch kind, _ := m.Requests.KindsOf(call).One(); {
		case !kind.IsCRD() && call.Library().Style == library.RuntimeClient:
			return library.NoMatch // the client's mapper fails before anything is sent
		case !kind.IsCRD() || call.Library().Verb == "get":
			return library.NotFound
		}
	}
	return ""
}

// IgnoresContent reports whether a call is a Get or a List whose objects nothing looks at afterwards.
func (m *Model) IgnoresContent(read flow.Ref) bool {
	if !isRead(read) {
		return false
	}
	if read.Library().Style != library.RuntimeClient {
		data, _ := code.Results(read)
		return IsOnlyCounted(data)
	}
	origins := m.LocalOrigins(read.Subject().Whole())
	origins = slices.DeleteFunc(origins, flow.Origin.IsUnset)
	if len(origins) != 1 || origins[0].Op() != summary.Alloc || origins[0].Frame != read.Frame {
		return false
	}
	uses := m.Follow(flow.Spread{Limit: MaxAnswerUses, Passes: func(flow.Ref) bool { return false }}, origins[0].Ref)
	return !slices.ContainsFunc(uses, func(use *flow.Use) bool {
		in := use.At.Instr()
		looks := in.Op == summary.FieldAddr || in.IsCall() && len(m.Callees(use.At).Frames) == 0 && use.At != read
		escapes := use.Place != flow.Place{} || in.Op == summary.Return && use.At.Frame == read.Frame
		isLater := use.At.Frame != read.Frame || read.Frame.Func.Precedes(read.Index, use.At.Index)
		return escapes || looks && isLater
	})
}

// writesCRD reports whether the function itself installs or edits a CRD.
func (m *Model) writesCRD(frame *flow.Frame) bool {
	return slices.ContainsFunc(frame.Func.Notable, func(index int) bool {
		at := frame.At(index)
		return at.Role() == library.Request && !at.Library().IsRead() && kinds.HasCRD(m.Requests.KindsOf(at))
	})
}

func (m *Model) readProbes(read flow.Ref) bool {
	if !isRead(read) {
		return false
	}
	kind, ok := m.Requests.KindsOf(read).One()
	switch {
	case !ok:
		return false
	case !kubernetes.IsCRD(kind.Group, kind.Name):
		isTested := m.ReasonsTested(read)[library.NoMatch] && m.namesItsObject(read)
		return !kind.IsBuiltIn() && (isTested || m.onlyLooksForAPI(read))
	case m.writesCRD(read.Frame), !m.namesItsObject(read):
		return false
	}
	// A CRD may also be read for its schema, with a fallback for any failure.
	data, _ := code.Results(read)
	return read.Library().Verb == "list" || m.ReasonsTested(read)[library.NotFound] || IsOnlyCounted(data)
}

// namesItsObject tells a read of one kind from a helper that treats whatever it is given alike.
func (m *Model) namesItsObject(read flow.Ref) bool {
	return read.Library().Style != library.RuntimeClient ||
		!slices.ContainsFunc(m.Concrete(read.Subject().Whole()), func(o flow.Origin) bool { return o.Frame != read.Frame })
}
