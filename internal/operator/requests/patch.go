package requests

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

func (m *Model) applies(request flow.Ref) Certainty {
	switch call := request.Library(); {
	case call.Apply:
		return Yes
	case call.Role != library.Request || call.Verb != "patch" || call.Helper:
		return No
	}
	patch, ok := patchOf(request)
	if !ok {
		return No
	}
	if patch.Type().Class == summary.String {
		return m.isApplyType(patch.Whole())
	}
	return agreed(m.Concrete(patch.Whole()), func(origin flow.Origin) Certainty { return m.isApplyPatch(request, origin) })
}

// patchOf returns the argument that gives the type of a patch: a client.Patch, or a types.PatchType.
func patchOf(request flow.Ref) (flow.Ref, bool) {
	args := request.Args()
	at := slices.IndexFunc(args, func(arg flow.Ref) bool { return library.Has(arg.Instr().Type.Named, library.PatchType) })
	if at < 0 {
		return flow.Ref{}, false
	}
	return args[at], true
}

// RawBodies lists the bytes that a patch is given as they are: by a clientset's argument, or in client.RawPatch.
func (m *Model) RawBodies(request flow.Ref) (bodies []flow.Value) {
	patch, ok := patchOf(request)
	if !ok {
		return nil
	}
	if args := request.Args(); patch.Type().Class == summary.String {
		if next := slices.Index(args, patch) + 1; next < len(args) {
			return []flow.Value{args[next].Whole()}
		}
	}
	for _, made := range m.Concrete(patch.Whole()) {
		if made.Op() == summary.Call && library.Detail(made.Instr().Name, library.PatchValue) == "raw" {
			bodies = append(bodies, made.Arg(-1).Whole())
		}
	}
	return bodies
}

func (m *Model) isApplyPatch(request flow.Ref, patch flow.Origin) Certainty {
	sort := ""
	if patch.Op() == summary.Global || patch.Op() == summary.Call {
		sort = library.Detail(patch.Instr().Name, library.PatchValue)
	}
	switch {
	case sort == "apply":
		return Yes
	case sort == "merge", patch.Role() == library.MergeFrom:
		return No
	case sort == "raw":
		return m.isApplyType(patch.Arg(0).Whole())
	case !patch.IsConcrete():
		return Maybe
	}
	// func (applyPatch) Type() types.PatchType { return types.ApplyPatchType }
	var types []flow.Value
	for _, frame := range m.Methods(request, patch, "Type").Frames {
		for _, exit := range frame.Func.Returns() {
			types = append(types, frame.At(exit).Arg(0).Whole())
		}
	}
	return agreed(types, m.isApplyType)
}

func (m *Model) isApplyType(patchType flow.Value) Certainty {
	texts, all := m.Strings(patchType)
	if !all {
		return Maybe
	}
	return agreed(texts, func(text string) Certainty {
		if strings.HasPrefix(text, "application/apply-patch+") {
			return Yes
		}
		return No
	})
}

// agreed returns the certainty that all the items have.
func agreed[T any](items []T, certainty func(T) Certainty) Certainty {
	common := Maybe
	for i, item := range items {
		if next := certainty(item); i == 0 {
			common = next
		} else if next != common {
			return Maybe
		}
	}
	return common
}

// CanConflict reports whether a write is refused when the object has changed since it was read.
func (m *Model) CanConflict(write flow.Ref) bool {
	call := write.Library()
	if call.Status && call.Style == Runtime && m.sendsBody(write) {
		return false
	}
	patch, isPatch := patchOf(write)
	if !isPatch {
		return call.Verb == "update" && call.Arg > 0
	}
	isLock := func(option flow.Origin) bool { return option.Type().Named == library.OptimisticLock }
	return slices.ContainsFunc(m.Origins(patch.Whole()), func(made flow.Origin) bool {
		hasOptions := made.Role() == library.MergeFrom && len(made.Args()) > 1
		return hasOptions && slices.ContainsFunc(m.Concrete(made.Arg(1).Select(flow.Elem)), isLock)
	})
}

// sendsBody reports whether an option has a write to a subresource send another object than its own.
func (m *Model) sendsBody(write flow.Ref) bool {
	return slices.ContainsFunc(m.Origins(write.Arg(-1).Select(flow.Elem)), func(option flow.Origin) bool {
		return option.Op() == summary.Call && library.Has(option.Instr().Name, library.BodyOption)
	})
}
