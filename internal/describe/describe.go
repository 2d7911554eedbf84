// Package describe turns the model of an operator into the picture that `opvet map` prints.
package describe

import (
	"fmt"

	"github.com/opvet/opvet/internal/model"
	"github.com/opvet/opvet/internal/opmap"
)

// ControllerIDs identifies the model's controllers.
func ControllerIDs(m *model.Model) (ids []string) {
	for _, c := range m.Controllers() {
		for _, tree := range c.Trees {
			ids = append(ids, fmt.Sprint(c.SetUp.Pos(), tree.Top.Func.Name))
		}
	}
	return ids
}

// Unit describes the model.
func Unit(m *model.Model) opmap.Unit { return opmap.Unit{Binary: m.IsBinary()} }
