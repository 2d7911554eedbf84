package mutatefn

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

// RulesOutside keeps the labels up to date, but not the rules.
func RulesOutside(ctx context.Context, c client.Client, w *appv1.Widget) error {
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	role.Rules = []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get"}}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, role, func() error { // want "Role's Rules"
		role.Labels = w.Labels
		return nil
	})
	return err
}

// PortsOutside has one constant field outside a mutate function that sets another.
func PortsOutside(ctx context.Context, c client.Client, w *appv1.Widget) error {
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	svc.Spec.Ports = []corev1.ServicePort{{Port: 8080}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, svc, func() error { // want "Spec.Ports"
		svc.Spec.Selector = w.Labels
		w.Status.Phase = "Serving"
		return nil
	})
	return err
}

func setSize(spec *appv1.GadgetSpec, w *appv1.Widget) { spec.Size = w.Spec.Replicas }

// HelperOutside sets the field in a helper, and passes the mutate function through a variable.
func HelperOutside(ctx context.Context, c client.Client, w *appv1.Widget) error {
	g := &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	setSize(&g.Spec, w)
	mutate := func() error {
		g.Spec.WidgetName = w.Name
		return nil
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, g, mutate) // want "Spec.Size"
	return err
}

// gadgetResource holds its object, and has a method for the mutate function.
type gadgetResource struct {
	owner  *appv1.Widget
	gadget *appv1.Gadget
}

func (r *gadgetResource) mutate() error {
	r.gadget.Spec.WidgetName = r.owner.Name
	return nil
}

func (r *gadgetResource) define() {
	r.gadget = &appv1.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: r.owner.Namespace, Name: r.owner.Name}}
	r.gadget.Spec.Size = r.owner.Spec.Replicas
}

// InStruct fills and writes an object that a struct holds.
func InStruct(ctx context.Context, c client.Client, w *appv1.Widget) error {
	r := &gadgetResource{owner: w}
	r.define()
	_, err := controllerutil.CreateOrUpdate(ctx, c, r.gadget, r.mutate) // want "Spec.Size"
	return err
}

// Parallelism presets a field of a Job that may be changed.
func Parallelism(ctx context.Context, c client.Client, w *appv1.Widget) error {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	job.Spec.Template.Spec.Containers = []corev1.Container{{Name: "run", Image: w.Spec.Image}}
	job.Spec.Parallelism = &w.Spec.Replicas
	_, err := controllerutil.CreateOrPatch(ctx, c, job, nil) // want "Spec.Parallelism"
	return err
}

// Quiet: a constant number beside a mutate function that does its job is an initial size.
func InitialSize(ctx context.Context, c client.Client, w *appv1.Widget) error {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	d.Spec.Replicas = ptr.To[int32](2)
	_, err := controllerutil.CreateOrUpdate(ctx, c, d, func() error {
		d.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: w.Spec.Image}}
		return nil
	})
	return err
}

// Quiet: with no name there is nothing to find, so the call always creates.
func Generated(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: "run-"}, Data: w.Spec.Options}
	_, err := controllerutil.CreateOrPatch(ctx, c, cm, nil)
	return err
}

// Quiet: labels are not judged.
func PresetLabels(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name, Labels: w.Labels}}
	_, err := controllerutil.CreateOrPatch(ctx, c, cm, nil)
	return err
}

// Quiet: the only caller has just seen a NotFound.
func createSettings(ctx context.Context, c client.Client, w *appv1.Widget) error {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}, Data: w.Spec.Options}
	_, err := controllerutil.CreateOrUpdate(ctx, c, cm, nil)
	return err
}

func EnsureSettings(ctx context.Context, c client.Client, w *appv1.Widget) error {
	err := c.Get(ctx, client.ObjectKeyFromObject(w), &corev1.ConfigMap{})
	if apierrors.IsNotFound(err) {
		return createSettings(ctx, c, w)
	}
	return err
}
