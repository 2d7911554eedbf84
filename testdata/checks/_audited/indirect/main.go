// Command indirect uses each of its grants, though never by a plain call in Reconcile.
package main

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/fields"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	ctx, config := ctrl.SetupSignalHandler(), ctrl.GetConfigOrDie()
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Scheme: kinds.Scheme,
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	utilruntime.Must(err)
	clientset := kubernetes.NewForConfigOrDie(rest.CopyConfig(config))
	shared = mgr.GetAPIReader()

	factory := informers.NewSharedInformerFactory(clientset, 0)
	factory.Core().V1().Nodes().Informer()
	factory.Start(ctx.Done())
	ingresses := networkingv1.SchemeGroupVersion.WithResource("ingresses")
	generic := dynamicinformer.NewDynamicSharedInformerFactory(dynamic.NewForConfigOrDie(config), 0)
	generic.ForResource(ingresses).Informer()
	generic.Start(ctx.Done())
	endpoints := toolscache.NewListWatchFromClient(clientset.CoreV1().RESTClient(), "endpoints", "", fields.Everything())
	go toolscache.NewReflector(endpoints, nil, toolscache.NewStore(toolscache.MetaNamespaceKeyFunc), 0).Run(ctx.Done())

	utilruntime.Must(mgr.Add(&sweeper{mgr.GetClient()}))
	mgr.GetScheme().AddKnownTypes(appv1.GroupVersion, &Claim{})
	r := &Reconciler{mgr.GetClient(), clientset}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctx))
}

// +kubebuilder:rbac:groups=apps.example.com,resources=widgets,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=nodes;endpoints,verbs=list;watch
// +kubebuilder:rbac:groups=networking.k8s.io,resources=ingresses,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=secrets;namespaces;pods/log,verbs=get
// +kubebuilder:rbac:groups="",resources=pods/exec;pods/eviction,verbs=create
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=deletecollection
// +kubebuilder:rbac:groups=batch,resources=cronjobs,verbs=delete
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=create;patch

type Reconciler struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	r.clientset.CoreV1().Pods(req.Namespace).GetLogs(req.Name, &corev1.PodLogOptions{}).Do(ctx)
	r.clientset.CoreV1().RESTClient().Post().Resource("pods").Name(req.Name).SubResource("exec").Do(ctx)
	return ctrl.Result{}, errors.Join(
		r.Get(ctx, req.NamespacedName, &corev1.Secret{}),
		r.SubResource("eviction").Create(ctx, &corev1.Pod{}, &policyv1.Eviction{}),
		r.Patch(ctx, &appsv1.Deployment{}, client.Apply, client.FieldOwner("widgets")),
	)
}

type sweeper struct{ client.Client }

func (s *sweeper) Start(ctx context.Context) error { return s.DeleteAllOf(ctx, &batchv1.Job{}) }

// Warmup is no part of a Runnable, but the manager looks for it.
func (s *sweeper) Warmup(ctx context.Context) error { return s.Delete(ctx, &batchv1.CronJob{}) }

var shared client.Reader

// Claim validates itself, as objects did in older versions of controller-runtime.
type Claim struct{ corev1.PersistentVolumeClaim }

func (c *Claim) ValidateCreate() error {
	return shared.Get(context.Background(), client.ObjectKey{Name: c.Namespace}, &corev1.Namespace{})
}
