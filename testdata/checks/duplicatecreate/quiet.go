package duplicatecreate

import (
	"context"
	"fmt"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Stable derives the name.
type Stable struct{ client.Client }

func (r *Stable) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.InNamespace(w.Namespace)); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: fmt.Sprintf("%s-%d", w.Name, w.Generation)}}
	return ctrl.Result{}, r.Create(ctx, job)
}

func SetupStable(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Stable{Client: mgr.GetClient()})
}

// Live asks the server.
type Live struct {
	client.Client
	live client.Reader
}

func (r *Live) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var jobs batchv1.JobList
	if err := r.live.List(ctx, &jobs, client.InNamespace(w.Namespace)); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job)
}

func SetupLive(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Live{Client: mgr.GetClient(), live: mgr.GetAPIReader()})
}

// Expects remembers what the cache has yet to show.
type Expects struct {
	client.Client
	pending sync.Map
}

func (r *Expects) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.InNamespace(w.Namespace)); err != nil || len(jobs.Items) > 0 {
		return ctrl.Result{}, err
	}
	if !r.expect(req.String()) {
		return ctrl.Result{}, nil
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-"}}
	return ctrl.Result{}, r.Create(ctx, job)
}

func SetupExpects(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Expects{Client: mgr.GetClient()})
}

func (r *Expects) expect(key string) bool {
	_, waiting := r.pending.LoadOrStore(key, true)
	return !waiting
}

// Tolerates takes AlreadyExists for done.
type Tolerates struct{ client.Client }

func (r *Tolerates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, job))
}

func SetupTolerates(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Tolerates{Client: mgr.GetClient()})
}

// LooksFirst creates the Job only if it is missing.
type LooksFirst struct{ client.Client }

func (r *LooksFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	if err := r.Get(ctx, req.NamespacedName, &batchv1.Job{}); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, job)
}

func SetupLooksFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&LooksFirst{Client: mgr.GetClient()})
}

// Announces creates an Event.
type Announces struct{ client.Client }

func (r *Announces) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase != "" {
		return ctrl.Result{}, nil
	}
	if err := r.Create(ctx, &corev1.Event{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-"}}); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Announced"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func SetupAnnounces(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Announces{Client: mgr.GetClient()})
}
