// Command entries makes its requests in a webhook, a runnable and an HTTP handler.
package main

import (
	"context"
	"fmt"
	"net/http"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	c := mgr.GetClient()
	utilruntime.Must(ctrl.NewWebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(&defaulter{c}).Complete())
	utilruntime.Must(mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		d := &appsv1.Deployment{}
		if err := c.Get(ctx, client.ObjectKey{Namespace: "example", Name: "server"}, d); err != nil {
			return err
		}
		d.Status.Replicas = 1
		return c.Update(ctx, d) // want "lostwrite:"
	})))
	utilruntime.Must(mgr.AddMetricsServerExtraHandler("/nodes", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		nodes := &corev1.NodeList{}
		if err := c.List(r.Context(), nodes, client.MatchingFields{"spec.providerID": r.URL.RawQuery}); err != nil { // want "missingindex:"
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		fmt.Fprintln(w, len(nodes.Items))
	})))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type defaulter struct{ client.Client }

func (d *defaulter) Default(ctx context.Context, pod *corev1.Pod) error {
	namespace := &corev1.Namespace{}
	if err := d.Get(ctx, client.ObjectKey{Name: pod.Namespace}, namespace); err != nil {
		return err
	}
	pod.Spec.PriorityClassName = namespace.Labels["example.com/priority"]
	return nil
}
