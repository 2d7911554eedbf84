// Command shared runs one helper with two clients, of which only one takes the helper's branch.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	ctx, config := context.Background(), ctrl.GetConfigOrDie()
	full, err := client.New(config, client.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	utilruntime.Must(create(ctx, full, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "token"}}))

	own := runtime.NewScheme()
	utilruntime.Must(appv1.AddToScheme(own))
	narrow, err := client.New(config, client.Options{Scheme: own})
	utilruntime.Must(err)
	utilruntime.Must(create(ctx, narrow, &appv1.ClusterConfig{ObjectMeta: metav1.ObjectMeta{Name: "cluster"}}))
}

func create(ctx context.Context, c client.Client, obj client.Object) error {
	// Quiet: the narrow client creates only cluster-scoped objects.
	if obj.GetNamespace() != "" {
		if err := c.Get(ctx, client.ObjectKey{Name: obj.GetNamespace()}, &corev1.Namespace{}); err != nil {
			return err
		}
	}
	return c.Create(ctx, obj)
}
