package site

import (
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	webv1 "example.com/site-operator/api/v1"
)

// SetupWithManager registers the controller.
func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	changed := predicate.Or(
		predicate.GenerationChangedPredicate{},
		predicate.And(predicate.AnnotationChangedPredicate{}, published()),
	)
	b := ctrl.NewControllerManagedBy(mgr).
		For(&webv1.Site{}, builder.WithPredicates(changed)).
		Owns(&appsv1.Deployment{})
	if r.Cluster.Monitoring {
		b = b.Owns(&monitoringv1.ServiceMonitor{})
	}
	return b.Complete(r)
}

// published keeps an annotation from disturbing a Site that is still being rolled out.
func published() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		site, ok := e.ObjectNew.(*webv1.Site)
		return ok && site.Status.Phase == phasePublished
	}}
}
