// Package reported keeps configuration in memory, and refreshes it only on an event.
package reported

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
)

var registry string

// ImageName reads the global.
func ImageName(name string) string { return registry + "/" + name }

// Global stores what it read in a global.
type Global struct{ client.Client }

func (r *Global) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.ClusterConfig{}).Complete(r)
}

func (r *Global) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	registry = config.Spec.Registry // want "ClusterConfig"
	return ctrl.Result{}, nil
}

// Field stores it in a field that an HTTP handler reads.
type Field struct {
	client.Client
	mu       sync.RWMutex
	logLevel string
}

func (r *Field) SetupWithManager(mgr ctrl.Manager) error {
	mgr.GetWebhookServer().Register("/loglevel", r)
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.ClusterConfig{}).Complete(r)
}

func (r *Field) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.logLevel = config.Spec.LogLevel // want "ClusterConfig"
	return ctrl.Result{}, nil
}

func (r *Field) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	fmt.Fprintln(w, r.logLevel)
}

var current atomic.Pointer[appv1.ClusterConfigSpec]

// Current reads the atomic pointer.
func Current() *appv1.ClusterConfigSpec { return current.Load() }

// Atomic stores it in an atomic pointer, and requeues only after a failure.
type Atomic struct{ client.Client }

func (r *Atomic) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.ClusterConfig{}).Complete(r)
}

func (r *Atomic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	current.Store(&config.Spec) // want "ClusterConfig"
	return ctrl.Result{}, nil
}

var features = map[string]string{}

// Feature reads the map.
func Feature(name string) string { return features[name] }

// Clientset reads through a typed client, stores in a map, and is set up with controller.New.
type Clientset struct{ Kube kubernetes.Interface }

func (r *Clientset) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("features", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), &corev1.ConfigMap{}, &handler.TypedEnqueueRequestForObject[*corev1.ConfigMap]{}))
}

func (r *Clientset) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config, err := r.Kube.CoreV1().ConfigMaps(req.Namespace).Get(ctx, req.Name, metav1.GetOptions{})
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	features[config.Name] = config.Data["state"] // want "ConfigMap"
	return ctrl.Result{}, nil
}
