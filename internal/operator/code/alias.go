package code

import (
	"slices"

	"github.com/opvet/opvet/internal/summary"
)

// Aliases returns the values of a function that point to one object which it makes, given any of them. The first is
// where it is made. A variable that a function literal captures lives in memory, so that each use is a load.
func Aliases(pointer Step) []Step {
	isStore := func(use Step) bool { return use.Instr().Op == summary.Store }
	if pointer.Instr().Op == summary.Load && pointer.Arg(0).Instr().Op == summary.Alloc {
		stores := slices.DeleteFunc(Users(pointer.Arg(0)), func(use Step) bool { return !isStore(use) })
		if len(stores) != 1 {
			return nil
		}
		pointer = stores[0].Arg(1)
	}
	if pointer.Instr().Op != summary.Alloc {
		return nil
	}
	aliases := []Step{pointer}
	for _, use := range Users(pointer) {
		if !isStore(use) || use.Arg(1) != pointer {
			continue
		}
		if use.Arg(0).Instr().Op != summary.Alloc {
			return nil // it is kept where anything may reach it
		}
		isOther := func(load Step) bool { return load.Instr().Op != summary.Load }
		aliases = append(aliases, slices.DeleteFunc(Users(use.Arg(0)), isOther)...)
	}
	return aliases
}
