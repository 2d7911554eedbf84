// Command forbidden does without some permissions on purpose.
package main

import (
	"context"

	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	r := &Reconciler{mgr.GetClient(), mgr.GetAPIReader()}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=list;watch
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=delete
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=selfsubjectaccessreviews,verbs=create

type Reconciler struct {
	client.Client
	live client.Reader
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	job := &batchv1.Job{}
	if err := r.save(ctx, job); apierrors.IsForbidden(err) {
		return ctrl.Result{}, r.Delete(ctx, job)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.live.Get(ctx, req.NamespacedName, &corev1.Namespace{}); apierrors.IsNotFound(err) {
		// Quiet: the read before it is refused first.
		return ctrl.Result{}, r.Create(ctx, &corev1.Namespace{})
	} else if err != nil && !apierrors.IsForbidden(err) {
		return ctrl.Result{}, err
	}
	review := &authorizationv1.SelfSubjectAccessReview{}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Resource: "nodes", Verb: "delete"}
	if err := r.Create(ctx, review); err != nil {
		return ctrl.Result{}, err
	}
	if review.Status.Allowed {
		// Quiet: the server has been asked.
		return ctrl.Result{}, r.Delete(ctx, &corev1.Node{})
	}
	return ctrl.Result{}, r.Delete(ctx, &corev1.Pod{}) // want "delete on pods"
}

// Quiet: the caller replaces a Job that it may not update.
func (r *Reconciler) save(ctx context.Context, job *batchv1.Job) error { return r.Update(ctx, job) }
