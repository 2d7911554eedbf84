package stale

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generated/clientset/versioned"
)

// Clientset writes through client-go's typed client.
func Clientset(ctx context.Context, cs kubernetes.Interface, namespace, name string) error {
	deployment, err := cs.AppsV1().Deployments(namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		deployment.Spec.Paused = true
		_, err := cs.AppsV1().Deployments(namespace).Update(ctx, deployment, metav1.UpdateOptions{}) // want "Deployment"
		return err
	})
}

// GeneratedClientset writes through the project's generated client.
func GeneratedClientset(ctx context.Context, cs versioned.Interface, widget *appv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Status.Ready = true
		_, err := cs.AppsV1().Widgets(widget.Namespace).UpdateStatus(ctx, widget, metav1.UpdateOptions{}) // want "Widget"
		return err
	})
}

// Dynamic writes through the dynamic client.
func Dynamic(ctx context.Context, dyn dynamic.Interface, namespace, name string) error {
	widgets := dyn.Resource(appv1.GroupVersion.WithResource("widgets")).Namespace(namespace)
	obj, err := widgets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		obj.SetLabels(map[string]string{"tier": "web"})
		_, err := widgets.Update(ctx, obj, metav1.UpdateOptions{}) // want "."
		return err
	})
}
