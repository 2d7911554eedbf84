package eval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

const (
	// reasonTest starts the name of the Term that asks for an unknown error's reason.
	reasonTest = "reason "
	// reasonOf names the Term for the reason itself.
	reasonOf = "reason"
	// terminal is the Name of an Err that stops retries.
	terminal = "terminal"
)

func (m *Machine) errorCall(s *State, call *Call) *Val {
	at, args := call.At, call.Args
	switch call.Role {
	case library.NewError:
		if cause := injectedError(args...); cause != nil && call.Text == "" {
			return m.wrap(call, cause, hidden)
		}
		return m.make(Val{Op: Err, Ref: at, Name: call.Text})
	case library.Errorf:
		return m.errorf(call)
	case library.WrapError, library.Terminal:
		if !s.IsSet(args[0]) && call.Role == library.WrapError {
			return args[0]
		}
		wrapped := *m.wrap(call, args[0], 0)
		if call.Role == library.Terminal {
			wrapped.Name = terminal
		}
		return m.make(wrapped)
	case library.JoinErrors, library.Aggregate:
		return m.joinErrors(s, call)
	case library.TestError:
		return m.hasReason(args[0], call.Text)
	case library.ReasonOf:
		return m.term(reasonOf, args[0], nil)
	case library.IgnoreError:
		switch ignored, known := s.Truth(m.hasReason(args[0], call.Text)); {
		case !known:
			return m.unknown(at, "", tagsOf(args[0]))
		case ignored:
			return Nil
		}
		return args[0]
	case library.ErrorAs:
		return m.errorAs(s, call)
	}
	for err := args[0]; err != nil; err = err.X {
		if err == args[1] {
			return True
		} else if err.Op != Err || err.Int == hidden {
			break
		}
	}
	if cause, _ := args[0].Cause(); args[0] == Nil || cause != nil && args[1].Op == Content {
		return Nil // neither is a sentinel
	}
	return m.term("is", args[0], args[1])
}

func (m *Machine) wrap(call *Call, cause *Val, how int64) *Val {
	return m.make(Val{Op: Err, Ref: call.At, X: cause, Int: how, Tags: tagsOf(cause)})
}

// injectedError finds an injected error among the values, or in text made from one.
func injectedError(values ...*Val) (found *Val) {
	for _, v := range values {
		if v.Is(Injected) && v.Mentions(func(part *Val) bool { found = part; return part.Op == Err && part.Is(Injected) }) {
			return found
		}
	}
	return nil
}

// Verbs finds the verbs of a format that take an operand.
var Verbs = regexp.MustCompile(`%%|%[-+# 0-9.]*[a-zA-Z]`)

func (m *Machine) errorf(call *Call) *Val {
	operands, all := call.Args[1].Items()
	format := call.Args[0]
	if format.Op != Const || !all || strings.Contains(format.Name, "%[") {
		return m.unknown(call.At, "", tagsOf(call.Args...)&^Shared|nonNil)
	}
	verbs := slices.DeleteFunc(Verbs.FindAllString(format.Name, -1), func(verb string) bool { return verb == "%%" })
	var wrapped []*Val
	for i, verb := range verbs[:min(len(verbs), len(operands))] {
		if strings.HasSuffix(verb, "w") {
			wrapped = append(wrapped, operands[i])
		}
	}
	switch cause := injectedError(operands...); {
	case injectedError(wrapped...) != nil:
		return m.wrap(call, injectedError(wrapped...), 0)
	case cause != nil:
		return m.wrap(call, cause, hidden)
	case len(wrapped) > 0:
		return m.wrap(call, wrapped[0], 0)
	}
	return m.make(Val{Op: Err, Ref: call.At})
}

func (m *Machine) joinErrors(s *State, call *Call) *Val {
	errs, all := call.Args[0].Items()
	how := int64(0)
	if call.Role == library.Aggregate {
		how = hidden
	}
	errs = slices.DeleteFunc(errs, func(err *Val) bool { return err == Nil })
	if at := slices.IndexFunc(errs, func(err *Val) bool { return err.Is(Injected) && s.IsSet(err) }); at >= 0 {
		return m.wrap(call, errs[at], how)
	}
	switch {
	case len(errs) == 0 && all:
		return Nil
	case slices.ContainsFunc(errs, s.IsSet):
		return m.unknown(call.At, "", tagsOf(errs...)|nonNil)
	}
	return m.unknown(call.At, "", tagsOf(call.Args[0]))
}

// hasReason is the result of a test such as IsNotFound.
func (m *Machine) hasReason(err *Val, reason string) *Val {
	for err.Op == Err && err.X != nil && err.Int != hidden {
		err = err.X
	}
	if err.Op == Err || err == Nil {
		return boolean(err.Name == reason)
	}
	return m.term(reasonTest+reason, err, nil)
}

// ReasonTested returns the error and the reason that a condition asks about, if it is such a test.
func (v *Val) ReasonTested() (err *Val, reason string, ok bool) {
	reason, ok = strings.CutPrefix(v.Name, reasonTest)
	return v.X, reason, ok && v.Op == Term
}

func (m *Machine) errorAs(s *State, call *Call) *Val {
	err := call.Args[0]
	var wanted *summary.Type
	if generic := call.At.Instr().Types; len(generic) > 0 {
		wanted = generic[0]
	} else if target := call.Args[1]; target.Op == Box && target.Type.Class == summary.Pointer {
		wanted = target.Type.Elem
	} else {
		return nil
	}
	matches, own := m.term("as "+wanted.Name, err, nil), err
	for own.Op == Err && own.X != nil && own.Int != hidden {
		own = own.X
	}
	isOwn := own.Op == Box && own.Type != nil && own.Type.Name == wanted.Name // return &waitError{...}
	if reason := library.Detail(wanted.Named, library.ErrorType); reason != "" {
		matches = m.hasReason(err, reason)
	} else if cause, _ := err.Cause(); err == Nil || cause != nil && !wanted.Abstract() && m.flow.Home(wanted.Named) != nil {
		matches = Nil
	}
	found := Nil
	if matches != Nil {
		found = m.unknown(call.At, "", tagsOf(err))
	}
	if matches == True {
		found = m.unknown(call.At, "", tagsOf(err)|nonNil)
	}
	if isOwn {
		matches, found = True, own.X
	}
	if len(call.Args) == 1 {
		return m.ListOf(found, matches)
	}
	if matches != Nil {
		s.Store(call.Args[1], found)
	}
	return matches
}
