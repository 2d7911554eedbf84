package lostwrite

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appsv1ac "k8s.io/client-go/applyconfigurations/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// StatusInApply sends a status to the object itself.
func StatusInApply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	config := appsv1ac.Deployment(key.Name, key.Namespace).WithStatus(appsv1ac.DeploymentStatus().WithReplicas(1))
	return c.Apply(ctx, config, client.FieldOwner("widgets"), client.ForceOwnership) // want "status subresource"
}

func withCount(key client.ObjectKey) *appsv1ac.DeploymentApplyConfiguration {
	config := appsv1ac.Deployment(key.Name, key.Namespace)
	config.WithStatus(appsv1ac.DeploymentStatus().WithReplicas(1))
	return config.WithLabels(map[string]string{"app": key.Name})
}

// StatusAndLabelsInApply has more than a status, so no one write would do.
func StatusAndLabelsInApply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return c.Apply(ctx, withCount(key), client.FieldOwner("widgets")) // want "Deployment"
}

// StatusInApplyPatch does it with an object in place of a configuration.
func StatusInApplyPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{
		ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name},
		Status:     appv1.WidgetStatus{Ready: true},
	}
	return c.Patch(ctx, w, client.Apply, client.FieldOwner("widgets")) // want "Widget"
}

// Quiet: one configuration goes to both halves.
func AppliedTwice(ctx context.Context, c client.Client, key client.ObjectKey) error {
	config := appsv1ac.Deployment(key.Name, key.Namespace).
		WithSpec(appsv1ac.DeploymentSpec().WithReplicas(1)).
		WithStatus(appsv1ac.DeploymentStatus().WithReplicas(1))
	if err := c.Apply(ctx, config, client.FieldOwner("widgets")); err != nil {
		return err
	}
	return c.Status().Apply(ctx, config, client.FieldOwner("widgets"))
}

// Quiet: the finalizer in memory only mirrors the one that is applied.
func FinalizerByApply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var d appsv1.Deployment
	if err := c.Get(ctx, key, &d); err != nil {
		return err
	}
	if !controllerutil.AddFinalizer(&d, finalizer) {
		return nil
	}
	return c.Apply(ctx, appsv1ac.Deployment(key.Name, key.Namespace).WithFinalizers(finalizer), client.FieldOwner("widgets"))
}
