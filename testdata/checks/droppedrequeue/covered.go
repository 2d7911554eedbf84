package droppedrequeue

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// everyMinute is a source of the project's own.
type everyMinute struct{}

func (*everyMinute) Start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
	go wait.UntilWithContext(ctx, func(context.Context) { queue.Add(ctrl.Request{}) }, time.Minute)
	return nil
}

// Quiet: its source brings the key back.
type HasOwnSource struct{ client.Client }

func (r *HasOwnSource) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Spec.Paused = true
	if err := r.Update(ctx, w); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Could not pause")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &appv1.Note{})
}

func (r *HasOwnSource) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).WatchesRawSource(&everyMinute{}).Complete(r)
}

var waitForReady = ctrl.Result{RequeueAfter: time.Minute}

func isReady(w *appv1.Widget) (bool, ctrl.Result) {
	if w.Status.Ready {
		return true, waitForReady
	}
	return false, waitForReady
}

// Quiet: the flag says whether the Result counts.
type GoesByFlag struct{ client.Client }

func (r *GoesByFlag) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if ready, result := isReady(w); !ready {
		return result, nil
	}
	return ctrl.Result{}, r.Update(ctx, w)
}

func (r *GoesByFlag) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}
