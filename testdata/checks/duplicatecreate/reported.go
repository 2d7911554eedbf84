// Package duplicatecreate creates a Job for each Widget.
package duplicatecreate

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Generated has the server choose the name.
type Generated struct{ client.Client }

func (r *Generated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.InNamespace(w.Namespace)); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job) // want "the Job gets a new name each time, and all that prevents a second one is a List from the cache"
}

func SetupGenerated(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Generated{Client: mgr.GetClient()})
}

// Random chooses a random name.
type Random struct{ client.Client }

func (r *Random) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.InNamespace(w.Namespace)); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: fmt.Sprintf("%s-%s", w.Name, rand.String(5))}}
	return ctrl.Result{}, r.Create(ctx, job) // want "the Job gets a new name each time, and all that prevents a second one is a List from the cache"
}

func SetupRandom(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Random{Client: mgr.GetClient()})
}

// ByStatus records the run afterwards.
type ByStatus struct{ client.Client }

func (r *ByStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase != "" {
		return ctrl.Result{}, nil
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-"}}
	if err := r.Create(ctx, job); err != nil { // want "a status that is written afterwards"
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Started"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func SetupByStatus(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&ByStatus{Client: mgr.GetClient()})
}

// EachTime creates the same Job in every pass.
type EachTime struct{ client.Client }

func (r *EachTime) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	return ctrl.Result{}, r.Create(ctx, job) // want "from the second on it fails with AlreadyExists"
}

func SetupEachTime(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&EachTime{Client: mgr.GetClient()})
}
