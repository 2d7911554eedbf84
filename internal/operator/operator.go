// Package operator puts together what is known of an operator, from a package for each subject.
package operator

import (
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/operator/usage"
)

// Operator is what one package and its first-party imports make up. Each part is built when first
// asked for. It is not safe for concurrent use.
type Operator struct {
	Code        *code.Code
	Kinds       *kinds.Resolver
	Requests    *requests.Model
	Managers    *managers.Model
	Controllers *controllers.Model
	Usage       *usage.Model
	Discovery   *discovery.Model
}

// New returns the operator of a program.
func New(p *program.Program) *Operator {
	o := &Operator{Code: code.New(p)}
	o.Kinds = kinds.NewResolver(o.Code)
	o.Requests = &requests.Model{Code: o.Code, Kinds: o.Kinds}
	o.Managers = &managers.Model{Code: o.Code, Kinds: o.Kinds, Requests: o.Requests}
	o.Controllers = &controllers.Model{Code: o.Code, Kinds: o.Kinds, Requests: o.Requests, Managers: o.Managers}
	o.Usage = &usage.Model{Code: o.Code, Kinds: o.Kinds, Requests: o.Requests, Managers: o.Managers, Controllers: o.Controllers}
	o.Discovery = &discovery.Model{Code: o.Code, Kinds: o.Kinds, Requests: o.Requests, Managers: o.Managers, Controllers: o.Controllers}
	return o
}
