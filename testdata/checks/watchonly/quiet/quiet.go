// Package quiet keeps state in memory that cannot stay wrong.
package quiet

import (
	"context"
	"sync/atomic"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

var registry string

// ImageName reads what Requeues stores.
func ImageName(name string) string { return registry + "/" + name }

// Requeues reads again every minute.
type Requeues struct{ client.Client }

func (r *Requeues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.ClusterConfig{}).Complete(r)
}

func (r *Requeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	registry = config.Spec.Registry
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Ticker also refreshes the value from a runnable.
type Ticker struct {
	client.Client
	logLevel atomic.Value
}

func (r *Ticker) SetupWithManager(mgr ctrl.Manager) error {
	if err := mgr.Add(r); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.ClusterConfig{}).Complete(r)
}

func (r *Ticker) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.refresh(ctx)
}

func (r *Ticker) Start(ctx context.Context) error {
	ticker := time.NewTicker(time.Minute)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			if err := r.refresh(ctx); err != nil {
				ctrl.LoggerFrom(ctx).Error(err, "refreshing the log level")
			}
		}
	}
}

func (r *Ticker) refresh(ctx context.Context) error {
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, client.ObjectKey{Name: "cluster"}, config); err != nil {
		return client.IgnoreNotFound(err)
	}
	r.logLevel.Store(config.Spec.LogLevel)
	return nil
}

// LogLevel reads what refresh stores.
func (r *Ticker) LogLevel() any { return r.logLevel.Load() }

// Private keeps a value that no other code reads.
type Private struct {
	client.Client
	lastLevel string
}

func (r *Private) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.ClusterConfig{}).Complete(r)
}

func (r *Private) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.lastLevel != config.Spec.LogLevel {
		ctrl.LoggerFrom(ctx).Info("log level changed")
	}
	r.lastLevel = config.Spec.LogLevel
	return ctrl.Result{}, nil
}

var lastRun time.Time

// LastRun reads what Heartbeat stores.
func LastRun() time.Time { return lastRun }

// Heartbeat stores something that it did not read from the cluster.
type Heartbeat struct{ client.Client }

func (r *Heartbeat) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.ClusterConfig{}).Complete(r)
}

func (r *Heartbeat) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	config := &appv1.ClusterConfig{}
	if err := r.Get(ctx, req.NamespacedName, config); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	lastRun = time.Now()
	return ctrl.Result{}, nil
}

type pass struct{ image string }

func (p *pass) describe() string { return "running " + p.image }

// ShortLived stores in a struct that lives for one reconcile.
type ShortLived struct{ client.Client }

func (r *ShortLived) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *ShortLived) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	p := &pass{}
	p.image = widget.Spec.Image
	widget.Status.Message = p.describe()
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
