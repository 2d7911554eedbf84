package mutatefn

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/mutatefn/resources"
)

// Quiet: only the identity is preset.
func IdentityOnly(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cm := &corev1.ConfigMap{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}}
	cm.SetNamespace(w.Namespace)
	cm.SetName(w.Name)
	_, err := controllerutil.CreateOrUpdate(ctx, c, cm, func() error {
		cm.Data = w.Spec.Options
		return nil
	})
	return err
}

// Quiet: there is no state to keep, so the empty mutate function is right.
func ExistenceOnly(ctx context.Context, c client.Client, w *appv1.Widget) error {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, account, unchanged)
	return err
}

// Quiet: the call follows a NotFound, so it creates.
func AfterNotFound(ctx context.Context, c client.Client, w *appv1.Widget) error {
	err := c.Get(ctx, client.ObjectKeyFromObject(w), &corev1.Service{})
	if !apierrors.IsNotFound(err) {
		return err
	}
	_, err = controllerutil.CreateOrUpdate(ctx, c, resources.Service(w), unchanged)
	return err
}

// Quiet: a Deployment's selector cannot change.
func ImmutableSelector(ctx context.Context, c client.Client, w *appv1.Widget) error {
	deployment := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name},
		Spec:       appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": w.Name}}},
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, deployment, func() error {
		deployment.Spec.Template.Labels = map[string]string{"app": w.Name}
		deployment.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: w.Spec.Image}}
		return nil
	})
	return err
}

// Quiet: a Secret's type cannot change.
func ImmutableType(ctx context.Context, c client.Client, w *appv1.Widget, data map[string][]byte) error {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Type: corev1.SecretTypeTLS}
	_, err := controllerutil.CreateOrPatch(ctx, c, secret, func() error {
		secret.Data = data
		return nil
	})
	return err
}

// Quiet: a binding's role cannot change.
func ImmutableRoleRef(ctx context.Context, c client.Client, w *appv1.Widget) error {
	binding := &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "view"},
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, binding, func() error {
		binding.Subjects = []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: w.Namespace, Name: w.Name}}
		return nil
	})
	return err
}

// Quiet: a Service's cluster IP cannot change.
func ImmutableClusterIP(ctx context.Context, c client.Client, w *appv1.Widget) error {
	svc := resources.EmptyService(w)
	svc.Spec.ClusterIP = corev1.ClusterIPNone
	_, err := controllerutil.CreateOrUpdate(ctx, c, svc, resources.FillService(svc, w))
	return err
}

// Quiet: the preset spec is put back from a copy.
func RestoredFromCopy(ctx context.Context, c client.Client, w *appv1.Widget) error {
	svc := resources.Service(w)
	desired := svc.DeepCopy()
	_, err := controllerutil.CreateOrUpdate(ctx, c, svc, func() error {
		svc.Spec = desired.Spec
		return nil
	})
	return err
}

// Quiet: the preset spec is put back by DeepCopyInto.
func RestoredByDeepCopyInto(ctx context.Context, c client.Client, w *appv1.Widget) error {
	desired := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Spec: appv1.GadgetSpec{Size: w.Spec.Replicas}}
	g := desired.DeepCopy()
	_, err := controllerutil.CreateOrUpdate(ctx, c, g, func() error {
		desired.Spec.DeepCopyInto(&g.Spec)
		return nil
	})
	return err
}

// Quiet: the preset labels are set again through a setter.
func RestoredBySetter(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name, Labels: w.Labels}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, cm, func() error {
		cm.SetLabels(w.Labels)
		return nil
	})
	return err
}

// Quiet: the mutate function comes from another package, passes through a wrapper and sets every preset field.
func RestoredThroughWrapper(ctx context.Context, c client.Client, w *appv1.Widget) error {
	svc := resources.Service(w)
	return resources.Ensure(ctx, c, w, svc, resources.FillService(svc, w))
}

// Quiet: the filled object is only the source, and an empty one is passed.
func SeparateDesired(ctx context.Context, c client.Client, w *appv1.Widget) error {
	desired, svc := resources.Service(w), resources.EmptyService(w)
	_, err := controllerutil.CreateOrUpdate(ctx, c, svc, func() error {
		svc.Spec.Ports = desired.Spec.Ports
		return nil
	})
	return err
}

// Quiet: the object holds what the server sent, not desired state.
func FilledByGet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &appv1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	_, err := controllerutil.CreateOrPatch(ctx, c, w, func() error {
		w.Spec.Paused = true
		return nil
	})
	return err
}

// Quiet: the mutate function cannot be resolved, and may set anything.
func UnknownMutate(ctx context.Context, c client.Client, w *appv1.Widget, mutate func(*corev1.Service) error) error {
	svc := resources.Service(w)
	_, err := controllerutil.CreateOrUpdate(ctx, c, svc, func() error { return mutate(svc) })
	return err
}

// Quiet: beside a mutate function that keeps the size, the owner's name never changes.
func PresetName(ctx context.Context, c client.Client, w *appv1.Widget) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Spec: appv1.GadgetSpec{WidgetName: w.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, g, func() error {
		g.Spec.Size = w.Spec.Replicas
		return nil
	})
	return err
}
