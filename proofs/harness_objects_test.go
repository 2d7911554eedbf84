package proofs

import (
	"context"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// subject names the Widget that a trial is about.
const subject = "subject"

func (t *trial) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: t.namespace, Name: name}
}

func (t *trial) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: t.namespace, Name: name}
}

func (t *trial) create(obj client.Object) {
	t.Helper()
	require.NoError(t, t.admin.Create(t.Context(), obj))
}

// patch applies a JSON merge patch to the object of that name.
func (t *trial) patch(obj client.Object, name, patch string) {
	t.Helper()
	obj.SetNamespace(t.namespace)
	obj.SetName(name)
	require.NoError(t, t.admin.Patch(t.Context(), obj, client.RawPatch(types.MergePatchType, []byte(patch))))
}

// removeAPIAtEnd deletes a CRD or an APIService when the trial ends, and waits until the group
// version is gone, so that the next trial starts without it.
func (t *trial) removeAPIAtEnd(obj client.Object, groupVersion string) {
	t.Cleanup(func() {
		require.NoError(t, t.admin.Delete(context.Background(), obj))
		t.awaitDiscovery(groupVersion, apierrors.IsNotFound)
	})
}

func (t *trial) createNamespace() string {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "trial-"}}
	t.create(namespace)
	return namespace.Name
}

func (t *trial) createWidget(name string, spec widgetv1.WidgetSpec) {
	t.Helper()
	t.create(&widgetv1.Widget{ObjectMeta: t.meta(name), Spec: spec})
}

func (t *trial) deleteWidget(name string) {
	t.Helper()
	require.NoError(t, t.admin.Delete(t.Context(), &widgetv1.Widget{ObjectMeta: t.meta(name)}))
}

// awaitGone waits until the API server no longer has a Widget.
func (t *trial) awaitGone(name string) {
	t.Helper()
	t.await(name+" has gone", func() bool { return apierrors.IsNotFound(t.admin.Get(t.Context(), t.key(name), &widgetv1.Widget{})) })
}

// widget reads a Widget from the API server.
func (t *trial) widget(name string) *widgetv1.Widget {
	t.Helper()
	var widget widgetv1.Widget
	require.NoError(t, t.admin.Get(t.Context(), t.key(name), &widget))
	return &widget
}

func (t *trial) createConfigMap(name string, data map[string]string) {
	t.Helper()
	t.create(&corev1.ConfigMap{ObjectMeta: t.meta(name), Data: data})
}

func (t *trial) deleteConfigMap(name string) {
	t.Helper()
	require.NoError(t, t.admin.Delete(t.Context(), &corev1.ConfigMap{ObjectMeta: t.meta(name)}))
}

// configMapData reads a ConfigMap's data from the API server. It is nil if there is no such ConfigMap.
func (t *trial) configMapData(name string) map[string]string {
	t.Helper()
	var configMap corev1.ConfigMap
	require.NoError(t, client.IgnoreNotFound(t.admin.Get(t.Context(), t.key(name), &configMap)))
	return configMap.Data
}

// awaitMessage waits until a ConfigMap holds the message.
func (t *trial) awaitMessage(name, message string) {
	t.Helper()
	t.await("ConfigMap "+name+" says "+message, func() bool { return t.configMapData(name)["message"] == message })
}

// createDeployment creates a Deployment. Nothing runs its Pods, so it stays unavailable.
func (t *trial) createDeployment(name string) {
	t.Helper()
	app := map[string]string{"app": name}
	t.create(&appsv1.Deployment{
		ObjectMeta: t.meta(name),
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: app},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: app},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app"}}},
			},
		},
	})
}

// makeAvailable does for a Deployment what the Deployment controller would.
func (t *trial) makeAvailable(name string) {
	t.Helper()
	patch := client.RawPatch(types.MergePatchType, []byte(`{"status":{"replicas":1,"readyReplicas":1,"availableReplicas":1}}`))
	require.NoError(t, t.admin.Status().Patch(t.Context(), &appsv1.Deployment{ObjectMeta: t.meta(name)}, patch))
}
