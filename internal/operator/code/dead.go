package code

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
)

// CoverDead is Cover, and adds the functions that no caller in the trees comes to, because all ways
// to them lie in branches that are never taken.
//
//	switch object.(type) {
//	case *CustomResourceDefinition: // nothing passes one
//		wait.Poll(func() ... { client.Get(...) })
func (m *Code) CoverDead(covered map[*program.Func]bool, trees ...*flow.Tree) {
	Cover(covered, trees...)
	frames, unsure := map[*program.Func][]*flow.Frame{}, map[*program.Func]bool{}
	for _, tree := range trees {
		for _, frame := range tree.Frames {
			frames[frame.Func] = append(frames[frame.Func], frame)
		}
	}
	var isDead func(f *program.Func) bool
	isDeadSite := func(site Site) bool {
		if walked := frames[site.Func]; len(walked) > 0 {
			return !slices.ContainsFunc(walked, func(frame *flow.Frame) bool { return frame.At(site.Index).IsLive() })
		}
		return isDead(site.Func)
	}
	isDead = func(f *program.Func) bool {
		if !covered[f] && !unsure[f] {
			unsure[f] = true // what a function that calls itself sees
			covered[f] = Every(slices.Concat(m.Calls(f), m.Invokes(f), m.Mentions(f)), isDeadSite)
		}
		return covered[f]
	}
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if m.MayRun()[f] && m.Reaches(f)&program.Requests != 0 {
				isDead(f)
			}
		}
	}
}
