package reported

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type limits struct{ Replicas int }

var currentLimits *limits

// MaxReplicas reads what Decoded stores.
func MaxReplicas() int { return currentLimits.Replicas }

// Decoded stores what it parsed out of the object.
type Decoded struct{ client.Client }

func (r *Decoded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(r)
}

func (r *Decoded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var parsed limits
	if err := json.Unmarshal([]byte(config.Data["limits"]), &parsed); err != nil {
		return ctrl.Result{}, err
	}
	currentLimits = &parsed // want "ConfigMap"
	return ctrl.Result{}, nil
}
