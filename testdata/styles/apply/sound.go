package main

import (
	"context"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	appsv1ac "k8s.io/client-go/applyconfigurations/apps/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const owner = client.FieldOwner("example")

type sound struct {
	client.Client
	kube kubernetes.Interface
}

func (r *sound) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controller := metav1ac.OwnerReference().
		WithAPIVersion("apps/v1").WithKind("Deployment").WithName(d.Name).WithUID(d.UID).WithController(true)
	if err := r.Apply(ctx, corev1ac.ConfigMap(d.Name, d.Namespace).WithOwnerReferences(controller), owner); err != nil {
		return ctrl.Result{}, err
	}

	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(corev1ac.Secret(d.Name, d.Namespace))
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Patch(ctx, &unstructured.Unstructured{Object: content}, client.Apply, owner); err != nil {
		return ctrl.Result{}, err
	}

	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name}}
	if err := r.Patch(ctx, account, applyPatch{corev1ac.ServiceAccount(d.Name, d.Namespace)}, owner); err != nil {
		return ctrl.Result{}, err
	}

	status := appsv1ac.Deployment(d.Name, d.Namespace).
		WithStatus(appsv1ac.DeploymentStatus().WithObservedGeneration(d.Generation))
	_, err = r.kube.AppsV1().Deployments(d.Namespace).ApplyStatus(ctx, status, metav1.ApplyOptions{FieldManager: "example"})
	return ctrl.Result{}, err
}

type applyPatch struct{ configuration any }

func (p applyPatch) Type() types.PatchType              { return types.ApplyPatchType }
func (p applyPatch) Data(client.Object) ([]byte, error) { return json.Marshal(p.configuration) }

// releasing gives up its finalizer by leaving it out of the next apply.
type releasing struct{ client.Client }

func (r *releasing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	held := appsv1ac.Deployment(d.Name, d.Namespace)
	if d.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(d, "example.com/held")
		held.WithFinalizers("example.com/held")
	}
	return ctrl.Result{}, r.Apply(ctx, held, client.FieldOwner("releasing"))
}
