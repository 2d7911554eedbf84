// Command handed gives a library a value whose methods read.
package main

import (
	"context"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	mgr.GetWebhookServer().Register("/validate", &admission.Webhook{Handler: quota{mgr.GetClient()}})
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type quota struct{ client.Reader }

// Quiet: the webhook server calls this once the manager runs.
func (q quota) Handle(ctx context.Context, _ admission.Request) admission.Response {
	var widgets appv1.WidgetList
	if err := q.List(ctx, &widgets); err != nil || len(widgets.Items) > 10 {
		return admission.Denied("too many widgets")
	}
	return admission.Allowed("")
}
