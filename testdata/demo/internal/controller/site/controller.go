// Package site runs a web server for each Site.
package site

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	webv1 "example.com/site-operator/api/v1"
	"example.com/site-operator/internal/cluster"
	"example.com/site-operator/internal/kube"
)

const (
	finalizer      = "web.example.com/drain"
	phasePublished = "Published"
)

// Reconciler follows Sites.
type Reconciler struct {
	client.Client
	Cluster *cluster.Info
}

// +kubebuilder:rbac:groups=web.example.com,resources=sites,verbs=get;list;watch;update
// +kubebuilder:rbac:groups=web.example.com,resources=sites/status,verbs=get;update
// +kubebuilder:rbac:groups=web.example.com,resources=sites/finalizers,verbs=update
// +kubebuilder:rbac:groups=web.example.com,resources=themes,verbs=get;list;watch
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups=monitoring.coreos.com,resources=servicemonitors,verbs=get;list;watch;create;update

// Reconcile brings the web server into line with its Site.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &webv1.Site{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !site.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.drain(ctx, site)
	}
	if controllerutil.AddFinalizer(site, finalizer) {
		if err := r.Update(ctx, site); err != nil {
			return ctrl.Result{}, err
		}
	}

	theme, err := r.theme(ctx, site)
	if err != nil {
		return ctrl.Result{}, err
	}
	if theme == nil {
		ctrl.LoggerFrom(ctx).Info("waiting for the theme", "theme", site.Spec.ThemeName)
		return ctrl.Result{}, nil
	}

	if err := r.applyDeployment(ctx, site, theme); err != nil {
		return ctrl.Result{}, err
	}
	if r.Cluster.Monitoring {
		if err := r.applyMonitor(ctx, site); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, kube.SetPhase(ctx, r.Client, site, phasePublished)
}

// theme returns nil if the Site's Theme does not exist yet.
func (r *Reconciler) theme(ctx context.Context, site *webv1.Site) (*webv1.Theme, error) {
	theme := &webv1.Theme{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: site.Namespace, Name: site.Spec.ThemeName}, theme); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return theme, nil
}

// drain stops the web server before it lets the Site go.
func (r *Reconciler) drain(ctx context.Context, site *webv1.Site) error {
	if err := kube.DeleteAndWait(ctx, r.Client, &appsv1.Deployment{ObjectMeta: namedAfter(site)}); err != nil {
		return err
	}
	if controllerutil.RemoveFinalizer(site, finalizer) {
		return r.Update(ctx, site)
	}
	return nil
}
