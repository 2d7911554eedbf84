package controllers

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
)

// Reads lists the Get calls that a controller's reconciles wait for, each with its tree.
func (m *Model) Reads(c *Controller) iter.Seq2[flow.Ref, *flow.Tree] {
	return func(yield func(flow.Ref, *flow.Tree) bool) {
		for at, tree := range code.Sites(c.Trees, library.Request) {
			if at.Library().Verb == "get" && !at.Library().Status && at.Frame.Blocks(tree.Top) && !yield(at, tree) {
				return
			}
		}
	}
}

// RunBy returns the functions that a controller's runs call, or take as values, directly or not.
func (m *Model) RunBy(c *Controller) map[*program.Func]bool {
	return code.Memo(m.Code, c, func() map[*program.Func]bool {
		var tops []*program.Func
		for _, tree := range c.Trees {
			for _, frame := range tree.Frames {
				tops = append(tops, frame.Func)
			}
		}
		return m.Reachable(tops...)
	})
}

// Uses reports whether the code that a controller may run has an instruction that passes the test.
func (m *Model) Uses(c *Controller, test func(program.Site) bool) bool {
	for f := range m.RunBy(c) {
		for i := range f.Instrs {
			if test(program.Site{Func: f, Index: i}) {
				return true
			}
		}
	}
	return false
}

// Reconciles lists the trees of all controllers.
func (m *Model) Reconciles() (trees []*flow.Tree) {
	for _, c := range m.All() {
		trees = append(trees, c.Trees...)
	}
	return trees
}

// Unreached walks the functions that a binary refers to, and may well run, but that neither FromMain nor
// a controller was followed into. Their callers are not known.
func (m *Model) Unreached() []*flow.Tree {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []*flow.Tree {
		covered := map[*program.Func]bool{}
		m.CoverDead(covered, slices.Concat(m.FromMain(), m.Reconciles())...)
		return m.WalkUnreached(covered, code.OfNote)
	})
}

// Whole lists every tree of a binary: FromMain, Reconciles and Unreached.
func (m *Model) Whole() []*flow.Tree {
	return slices.Concat(m.FromMain(), m.Reconciles(), m.Unreached())
}

// InReconciles returns the functions that some controller's Reconcile may run.
func (m *Model) InReconciles() map[*program.Func]bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[*program.Func]bool { return m.Reachable(code.Tops(m.Reconciles())...) })
}
