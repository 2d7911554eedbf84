package flow

import (
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// contextKey tells the keys of context values apart: by their named type and, for a constant, by that.
type contextKey struct {
	named string
	constant
}

func contextKeyOf(key Ref) contextKey {
	for key.Instr().Op == summary.Box || key.Instr().Op == summary.Convert {
		key = key.Arg(0)
	}
	if key.Type().Abstract() {
		return contextKey{}
	}
	value, _ := key.constant()
	return contextKey{key.Type().Named, value}
}

// contextValues lists what the program puts in any context under the key that a call asks for.
func (fl *Flow) contextValues(get Ref) []Ref {
	if library.Detail(get.Instr().Name, library.ContextValue) != "get" {
		return nil
	}
	if fl.inContexts == nil {
		fl.inContexts = map[contextKey][]Ref{}
		for _, pkg := range fl.Packages {
			for _, f := range pkg.Funcs {
				for index := range f.Instrs {
					in := &f.Instrs[index]
					if in.Op != summary.Call || library.Detail(in.Name, library.ContextValue) != "set" {
						continue
					}
					set := fl.Root(f).At(index)
					if key := contextKeyOf(set.Arg(1)); key.named != "" {
						fl.inContexts[key] = append(fl.inContexts[key], set.Arg(2))
					}
				}
			}
		}
	}
	return fl.inContexts[contextKeyOf(get.Arg(1))]
}
