// Package idle has a reconciler for the scenarios in which only the set-up matters.
package idle

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

// Reconciler does nothing.
type Reconciler struct{}

func (Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}
