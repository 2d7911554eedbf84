package site

import (
	"context"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	webv1 "example.com/site-operator/api/v1"
	"example.com/site-operator/internal/images"
)

// The operator marks what it makes, and caches nothing else.
const (
	ManagedByLabel = "app.kubernetes.io/managed-by"
	OperatorName   = "site-operator"
)

func namedAfter(site *webv1.Site) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name}
}

func labelsFor(site *webv1.Site) map[string]string {
	return map[string]string{ManagedByLabel: OperatorName, "app.kubernetes.io/instance": site.Name}
}

func (r *Reconciler) applyDeployment(ctx context.Context, site *webv1.Site, theme *webv1.Theme) error {
	server := corev1.Container{
		Name:  "server",
		Image: images.Qualify(site.Spec.Image),
		Env:   []corev1.EnvVar{{Name: "STYLESHEET", Value: theme.Spec.Stylesheet}},
	}
	// OpenShift picks the user itself.
	if !r.Cluster.OpenShift {
		nobody := int64(65534)
		server.SecurityContext = &corev1.SecurityContext{RunAsUser: &nobody}
	}

	deployment := &appsv1.Deployment{ObjectMeta: namedAfter(site)}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, deployment, func() error {
		deployment.Labels = labelsFor(site)
		deployment.Spec.Replicas = &site.Spec.Replicas
		deployment.Spec.Selector = &metav1.LabelSelector{MatchLabels: labelsFor(site)}
		deployment.Spec.Template.Labels = labelsFor(site)
		deployment.Spec.Template.Spec.Containers = []corev1.Container{server}
		return controllerutil.SetControllerReference(site, deployment, r.Scheme())
	})
	return err
}

func (r *Reconciler) applyMonitor(ctx context.Context, site *webv1.Site) error {
	monitor := &monitoringv1.ServiceMonitor{ObjectMeta: namedAfter(site)}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, monitor, func() error {
		monitor.Labels = labelsFor(site)
		monitor.Spec.Selector = metav1.LabelSelector{MatchLabels: labelsFor(site)}
		monitor.Spec.Endpoints = []monitoringv1.Endpoint{{Port: "metrics"}}
		return controllerutil.SetControllerReference(site, monitor, r.Scheme())
	})
	return err
}
