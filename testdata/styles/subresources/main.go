// Command subresources acts on subresources, and on unstructured objects. Its markers grant only the plain kinds.
package main

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=list;watch;update
// +kubebuilder:rbac:groups="",resources=pods;serviceaccounts,verbs=get;create
// +kubebuilder:rbac:groups=batch,resources=jobs;cronjobs,verbs=delete

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	utilruntime.Must(err)
	r := &faulty{mgr.GetClient(), kubernetes.NewForConfigOrDie(mgr.GetConfig())}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type faulty struct {
	client.Client
	kube kubernetes.Interface
}

func (r *faulty) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, errors.Join(r.useSubresources(ctx, d), r.useUnstructured(ctx, d))
}

func (r *faulty) useSubresources(ctx context.Context, d *appsv1.Deployment) error {
	pod, core := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name}}, r.kube.CoreV1()
	token := &authenticationv1.TokenRequest{}
	_, tokenErr := core.ServiceAccounts(d.Namespace).CreateToken(ctx, d.Name, token, metav1.CreateOptions{}) // want "missingrbac:"
	_, logErr := core.Pods(d.Namespace).GetLogs(d.Name, &corev1.PodLogOptions{}).DoRaw(ctx)                  // want "missingrbac:"
	return errors.Join(tokenErr, logErr,
		r.SubResource("scale").Update(ctx, d, client.WithSubResourceBody(&autoscalingv1.Scale{})), // want "missingrbac:"
		r.SubResource("eviction").Create(ctx, pod, &policyv1.Eviction{}),                          // want "missingrbac:"
	)
}

var leftovers = []schema.GroupVersionKind{
	{Group: "batch", Version: "v1", Kind: "Job"},
	{Group: "batch", Version: "v1", Kind: "CronJob"},
}

func (r *faulty) useUnstructured(ctx context.Context, d *appsv1.Deployment) error {
	for _, kind := range leftovers {
		leftover := &unstructured.Unstructured{}
		leftover.SetGroupVersionKind(kind)
		leftover.SetNamespace(d.Namespace)
		leftover.SetName(d.Name)
		if err := r.Delete(ctx, leftover); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	prototype := &unstructured.Unstructured{}
	prototype.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ResourceQuota"))
	return r.Get(ctx, client.ObjectKeyFromObject(d), prototype.DeepCopy()) // want "missingrbac:"
}
