package main

import (
	"context"
	"net/http"
	"os"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

type counting struct {
	client.Client
	creations int
}

func (c *counting) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	c.creations++
	return c.Client.Create(ctx, object, options...) // counts where the wrapper is called
}

var mutate func(client.Object) client.Object

func (c *counting) Update(ctx context.Context, object client.Object, options ...client.UpdateOption) error {
	if mutate != nil {
		object = mutate(object)
	}
	c.Client.Update(ctx, &corev1.ConfigMap{}) // asks update ConfigMap
	return c.Client.Update(ctx, object, options...)
}

type getter interface {
	Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error
}

type options struct{ client client.Client }

func withClient(c client.Client) func(*options) { return func(o *options) { o.client = c } }

func (o *options) apply(all []func(*options)) {
	for _, option := range all {
		option(o)
	}
}

func withOptions(ctx context.Context, all ...func(*options)) {
	var o options
	o.apply(all)
	o.client.Delete(ctx, &corev1.Node{}) // asks delete Node
}

type clientKey struct{}

func clients(ctx context.Context, mgr ctrl.Manager) {
	var wrapped client.Client = &counting{Client: client.WithFieldOwner(mgr.GetClient(), "shop")}
	wrapped.Create(ctx, &corev1.Pod{})          // asks create Pod
	wrapped.Status().Update(ctx, &corev1.Pod{}) // asks update/status Pod

	var chosen getter = mgr.GetCache()
	if os.Getenv("LIVE") != "" {
		chosen = mgr.GetAPIReader()
	}
	chosen.Get(ctx, key, &corev1.Secret{}) // asks get Secret

	withOptions(ctx, withClient(wrapped))

	ctx = context.WithValue(ctx, clientKey{}, wrapped)
	ctx.Value(clientKey{}).(client.Client).Delete(ctx, &corev1.Pod{})      // asks delete Pod
	ctx.Value(os.Getenv("KEY")).(client.Client).Delete(ctx, &corev1.Pod{}) // unresolved client
}

// Tests replace it, and this program never calls it.
var listNodes = func(ctx context.Context, c client.Reader, _ bool) { c.List(ctx, &corev1.NodeList{}) }

type hook struct{ client client.Client }

func (h hook) Handle(ctx context.Context, _ admission.Request) admission.Response {
	h.client.List(ctx, &corev1.PodList{}) // asks list Pod
	return admission.Allowed("")
}

func entries(mgr ctrl.Manager) {
	c := mgr.GetClient()
	mgr.GetWebhookServer().Register("/pods", &admission.Webhook{Handler: hook{c}})
	mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		return c.DeleteAllOf(ctx, &corev1.Pod{}) // asks deletecollection Pod
	}))
	http.HandleFunc("/nodes", func(_ http.ResponseWriter, r *http.Request) {
		c.List(r.Context(), &corev1.NodeList{}) // asks list Node
	})
}

// Plugin has no implementation in this program.
type Plugin interface {
	Install(context.Context, client.Client)
}

var (
	plugins []Plugin
	hooks   []func(client.Client) int
)

func handOvers(ctx context.Context, c client.Client) {
	for _, plugin := range plugins {
		plugin.Install(ctx, c) // hands over to _requests.Plugin.Install
	}
	for _, hook := range hooks {
		hook(c) // hands over to a function value
	}
	cobra.AddTemplateFunc("client", c) // hands over to cobra.AddTemplateFunc
	klog.InfoS("started", "client", c)
}
