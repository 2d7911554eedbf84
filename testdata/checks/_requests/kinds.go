package main

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	applycore "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

var (
	issuer = schema.GroupVersionKind{Group: "cert-manager.io", Version: "v1", Kind: "Issuer"}
	table  = []schema.GroupVersionKind{
		{Version: "v1", Kind: "Secret"},
		{Group: "apps", Version: "v1", Kind: "Deployment"},
	}
	rows = []struct{ apiVersion, kind string }{{"v1", "Service"}, {"batch/v1", "Job"}}
)

func blank(kind schema.GroupVersionKind) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	return object
}

func named(ctx context.Context, c client.Client, dyn dynamic.Interface, partial metadata.Interface) {
	c.Get(ctx, key, blank(issuer)) // asks get Issuer.cert-manager.io
	for _, kind := range table {
		c.Delete(ctx, blank(kind)) // asks delete Deployment.apps Secret

		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		c.List(ctx, list) // asks list Deployment.apps Secret
	}
	for _, row := range rows {
		object := &unstructured.Unstructured{}
		object.SetAPIVersion(row.apiVersion)
		object.SetKind(row.kind)
		c.Delete(ctx, object) // asks delete Job.batch Service
	}
	issuers := &unstructured.UnstructuredList{}
	issuers.SetGroupVersionKind(issuer.GroupVersion().WithKind(fmt.Sprintf("%sList", issuer.Kind)))
	c.List(ctx, issuers) // asks list Issuer.cert-manager.io

	literal := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "ConfigMap"}}
	c.Create(ctx, literal) // asks create ConfigMap
	header := metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}
	c.Get(ctx, key, &metav1.PartialObjectMetadata{TypeMeta: header}) // asks get Node

	made, _ := kinds.Scheme.New(appsv1.SchemeGroupVersion.WithKind("StatefulSet"))
	c.Get(ctx, key, made.(client.Object)) // asks get StatefulSet.apps

	pods := corev1.SchemeGroupVersion.WithResource("pods")
	pod, _ := dyn.Resource(pods).Namespace("b").Get(ctx, "a", metav1.GetOptions{}) // asks get Pod
	c.Update(ctx, pod)                                                             // asks update Pod
	partial.Resource(pods).List(ctx, metav1.ListOptions{})                         // asks list Pod

	mapping, _ := c.RESTMapper().RESTMapping(table[0].GroupKind())
	dyn.Resource(mapping.Resource).Delete(ctx, "a", metav1.DeleteOptions{}) // asks delete Deployment.apps Secret
	guessed, _ := meta.UnsafeGuessKindToResource(corev1.SchemeGroupVersion.WithKind("Service"))
	dyn.Resource(guessed).Delete(ctx, "a", metav1.DeleteOptions{}) // asks delete Service
}

func copied(ctx context.Context, c client.Client) {
	prototype := blank(issuer)
	c.Get(ctx, key, prototype.DeepCopy())                         // asks get Issuer.cert-manager.io
	c.Get(ctx, key, prototype.NewEmptyInstance().(client.Object)) // asks get Issuer.cert-manager.io
	c.Get(ctx, key, blank(prototype.GroupVersionKind()))          // asks get Issuer.cert-manager.io

	kind, _ := apiutil.GVKForObject(&corev1.Secret{}, kinds.Scheme)
	c.Get(ctx, key, blank(kind)) // asks get Secret

	var typed client.Object = &corev1.Service{}
	value := reflect.ValueOf(typed)
	if value.Kind() == reflect.Pointer {
		value = reflect.Indirect(value)
	}
	c.Get(ctx, key, reflect.New(value.Type()).Interface().(client.Object)) // asks get Service

	for _, object := range []client.Object{prototype, typed} {
		if loose, ok := object.(*unstructured.Unstructured); ok {
			c.Update(ctx, loose) // asks update Issuer.cert-manager.io
		}
	}
}

func converted(ctx context.Context, c client.Client) {
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(applycore.Service("a", "b"))
	object := &unstructured.Unstructured{Object: content}
	c.Apply(ctx, client.ApplyConfigurationFromUnstructured(object)) // asks patch create Service

	var err error
	filled := &unstructured.Unstructured{}
	if filled.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(&corev1.Secret{}); err == nil {
		c.Create(ctx, filled) // asks create Secret
	}

	byScheme := &unstructured.Unstructured{}
	kinds.Scheme.Convert(&corev1.Pod{}, byScheme, nil)
	c.Create(ctx, byScheme) // asks create Pod

	data, _ := json.Marshal(&corev1.ConfigMap{})
	byJSON, byMethod, byField := &unstructured.Unstructured{}, &unstructured.Unstructured{}, &unstructured.Unstructured{}
	json.Unmarshal(data, byJSON)
	c.Create(ctx, byJSON) // asks create ConfigMap
	byMethod.UnmarshalJSON(data)
	c.Create(ctx, byMethod) // asks create ConfigMap
	json.Unmarshal(data, &byField.Object)
	c.Create(ctx, byField) // asks create ConfigMap

	parsed := &unstructured.Unstructured{}
	parsed.UnmarshalJSON([]byte(`{"apiVersion": "apps/v1", "kind": "DaemonSet"}`))
	c.Create(ctx, parsed) // asks create DaemonSet.apps
}

func listed(ctx context.Context, c client.Client) {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(issuer.GroupVersion().WithKind("IssuerList"))
	for i := range list.Items {
		c.Delete(ctx, &list.Items[i]) // asks delete Issuer.cert-manager.io
	}
	for _, item := range list.Items {
		c.Delete(ctx, &item) // asks delete Issuer.cert-manager.io
	}
	items, _ := meta.ExtractList(&corev1.PodList{})
	for _, item := range slices.Clone(items) {
		c.Delete(ctx, item.(client.Object)) // asks delete Pod
	}
	meta.EachListItem(&corev1.SecretList{}, func(item runtime.Object) error {
		return c.Delete(ctx, item.(client.Object)) // asks delete Secret
	})
	for _, object := range slices.Concat([]client.Object{&corev1.Service{}}, []client.Object{&corev1.Pod{}}) {
		c.Delete(ctx, object) // asks delete Pod Service
	}
}

type pointerTo[T any] interface {
	*T
	client.Object
}

func fetch[T any, P pointerTo[T]](ctx context.Context, c client.Client) {
	c.Get(ctx, key, P(new(T))) // asks get Node Secret
}

type remover interface {
	remove(context.Context, client.Client)
}

type removerOf[T any, P pointerTo[T]] struct{}

func (*removerOf[T, P]) remove(ctx context.Context, c client.Client) {
	c.Delete(ctx, P(new(T))) // asks delete Pod Service
}

func newRemover[T any, P pointerTo[T]]() remover { return &removerOf[T, P]{} }

func ensure(ctx context.Context, c client.Client, object client.Object) {
	switch typed := object.DeepCopyObject().(type) {
	case *corev1.Service:
		c.Update(ctx, typed) // asks update Service
	case *corev1.Pod:
		c.Delete(ctx, typed) // no caller comes here
	}
}

func generics(ctx context.Context, c client.Client) {
	fetch[corev1.Secret](ctx, c)
	fetch[corev1.Node](ctx, c)
	ensure(ctx, c, &corev1.Service{})

	removers := make(chan remover, 2)
	removers <- newRemover[corev1.Pod]()
	removers <- newRemover[corev1.Service]()
	(<-removers).remove(ctx, c)
}

func unknown(ctx context.Context, c client.Client, widget *appv1.Widget) {
	c.Get(ctx, key, widget) // asks get Widget.apps.example.com
	target := blank(schema.FromAPIVersionAndKind("v1", widget.Spec.GadgetName))
	c.Get(ctx, key, target) // unresolved kind

	parsed := &unstructured.Unstructured{}
	json.Unmarshal([]byte(widget.Spec.Image), parsed)
	c.Create(ctx, parsed) // unresolved kind

	// A part of an object does not have that object's kind.
	made, _ := kinds.Scheme.New(appv1.GroupVersion.WithKind("Widget"))
	embedded := &unstructured.Unstructured{}
	json.Unmarshal([]byte(made.(*appv1.Widget).Spec.Image), embedded)
	c.Create(ctx, embedded) // unresolved kind

	template := blank(issuer).UnstructuredContent()["template"].(map[string]any)
	c.Create(ctx, &unstructured.Unstructured{Object: template}) // unresolved kind
}
