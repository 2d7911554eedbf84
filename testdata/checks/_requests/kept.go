package main

import (
	"context"
	"os"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

const manifest = `
apiVersion: apps/v1
kind: DaemonSet
`

var resources = map[string]schema.GroupVersionResource{
	"config": {Version: "v1", Resource: "configmaps"},
	"jobs":   {Group: "batch", Version: "v1", Resource: "jobs"},
}

// route is an object of any kind with methods of its own.
type route struct{ unstructured.Unstructured }

type keeper struct {
	client    client.Client
	prototype *unstructured.Unstructured
	newObject func() client.Object
	remotes   map[string]client.Client
	shared    sync.Map
}

func kept(ctx context.Context, mgr ctrl.Manager, dyn dynamic.Interface) {
	k := &keeper{client: mgr.GetClient(), remotes: map[string]client.Client{}}
	k.prototype = &unstructured.Unstructured{}
	k.prototype.SetGroupVersionKind(appv1.GroupVersion.WithKind("Gadget"))
	k.newObject = func() client.Object { return &corev1.Node{} }
	k.remotes["east"], _ = client.New(mgr.GetConfig(), client.Options{})
	k.shared.Store("west", mgr.GetClient())
	k.objects(ctx, dyn)
	k.clients(ctx)
}

func (k *keeper) objects(ctx context.Context, dyn dynamic.Interface) {
	c := k.client
	c.Get(ctx, key, k.prototype.DeepCopy()) // asks get Gadget.apps.example.com
	c.Get(ctx, key, k.newObject())          // asks get Node

	chosen := dyn.Resource(resources[os.Getenv("KIND")])
	chosen.Apply(ctx, "a", nil, metav1.ApplyOptions{}) // asks patch create ConfigMap Job.batch

	byEntry := &unstructured.Unstructured{Object: map[string]any{}}
	byEntry.Object["apiVersion"] = "v1"
	byEntry.Object["kind"] = "Secret"
	c.Create(ctx, byEntry) // asks create Secret

	var byYAML unstructured.Unstructured
	yaml.Unmarshal([]byte(manifest), &byYAML)
	c.Create(ctx, &byYAML) // asks create DaemonSet.apps

	decoded, _, _ := scheme.Codecs.UniversalDeserializer().Decode([]byte(manifest), nil, nil)
	c.Create(ctx, decoded.(client.Object)) // asks create DaemonSet.apps

	registered, _, _ := kinds.Scheme.ObjectKinds(&appsv1.Deployment{})
	c.Get(ctx, key, blank(registered[0])) // asks get Deployment.apps

	split := &unstructured.Unstructured{}
	apiVersion, kind := issuer.ToAPIVersionAndKind()
	split.SetAPIVersion(apiVersion)
	split.SetKind(kind)
	c.Get(ctx, key, split) // asks get Issuer.cert-manager.io

	header := &metav1.PartialObjectMetadata{}
	header.APIVersion, header.Kind = "v1", "Pod"
	c.Get(ctx, key, header) // asks get Pod

	embedding := &route{}
	embedding.SetGroupVersionKind(issuer)
	c.Get(ctx, key, &embedding.Unstructured) // asks get Issuer.cert-manager.io
}

type typedClient[T client.Object] struct{ inner client.Writer }

func (c typedClient[T]) discard(ctx context.Context, object T) error {
	return c.inner.Delete(ctx, object) // asks delete Secret
}

func (k *keeper) clients(ctx context.Context) {
	typedClient[*corev1.Secret]{k.client}.discard(ctx, &corev1.Secret{})
	k.remotes[os.Getenv("CLUSTER")].Delete(ctx, &corev1.Pod{}) // asks delete Pod

	if stored, ok := k.shared.Load("west"); ok {
		stored.(client.Client).Delete(ctx, &corev1.Pod{}) // unresolved client
	}

	write := k.client.Create
	write(ctx, &corev1.Pod{}) // asks create Pod
}
