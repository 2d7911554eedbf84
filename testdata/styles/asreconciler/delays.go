package main

import (
	"context"
	"errors"
	"flag"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

var resync time.Duration

func init() { flag.DurationVar(&resync, "resync", time.Hour, "how often to look again") }

// patient takes its delays from a constant, a field, a flag and an error.
type patient struct{ Pause time.Duration }

type laterError struct{ RequeueAfter time.Duration }

func (laterError) Error() string { return "not yet" }

func (r *patient) Reconcile(_ context.Context, d *appsv1.Deployment) (ctrl.Result, error) {
	var later laterError
	switch {
	case d.Spec.Paused:
		return ctrl.Result{RequeueAfter: r.Pause}, nil
	case d.Status.Replicas == 0:
		return ctrl.Result{Requeue: true, RequeueAfter: 20 * time.Second}, nil
	case errors.As(awaitReady(d), &later):
		return ctrl.Result{RequeueAfter: later.RequeueAfter}, nil
	}
	return ctrl.Result{RequeueAfter: resync}, nil
}

func awaitReady(d *appsv1.Deployment) error {
	if d.Status.ReadyReplicas == 0 {
		return laterError{time.Duration(d.Spec.MinReadySeconds) * time.Second}
	}
	return nil
}
