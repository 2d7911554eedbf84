package rewritten

import (
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
)

// Wrapped adds to an error, if there is one.
func Wrapped(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("rewritten: %w", err)
}

// Done ends a reconcile with no requeue.
func Done(err error) (ctrl.Result, error) { return ctrl.Result{}, err }
