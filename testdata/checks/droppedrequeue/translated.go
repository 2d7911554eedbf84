package droppedrequeue

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func awaitDatabase(w *appv1.Widget) (ctrl.Result, error) {
	if !w.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func isDatabaseReady(w *appv1.Widget) (bool, error) {
	result, err := awaitDatabase(w)
	return err == nil && result == ctrl.Result{}, err
}

// Quiet: the Result is looked at and put in other terms, by code that counts on a watch.
type Translates struct{ client.Client }

func (r *Translates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if ready, err := isDatabaseReady(w); !ready {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Translates) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

// Quiet: the library calls the function again until it has succeeded.
type RepeatsByClock struct{ client.Client }

func (r *RepeatsByClock) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		note := &appv1.Note{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
		if err := r.Create(ctx, note); client.IgnoreAlreadyExists(err) != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Could not create the note")
			return
		}
		cancel()
	}, time.Second)
	return ctrl.Result{}, nil
}

func (r *RepeatsByClock) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}
