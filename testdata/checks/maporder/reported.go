// Package maporder builds objects from things that have no order.
package maporder

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// deploy gives the Widget's Deployment its arguments.
func deploy(ctx context.Context, c client.Client, w *v1.Widget, args []string) (ctrl.Result, error) {
	d := &appsv1.Deployment{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(w), d); err != nil {
		return ctrl.Result{}, err
	}
	d.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Args: args}}
	return ctrl.Result{}, c.Update(ctx, d)
}

// Appended appends in the order of a map.
type Appended struct{ client.Client }

func (r *Appended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for name, value := range w.Spec.Options { // want "the Deployment's Spec.Template.Spec.Containers...Args takes its order from a map"
		args = append(args, name+"="+value)
	}
	return deploy(ctx, r.Client, w, args)
}

func SetupAppended(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Appended{Client: mgr.GetClient()})
}

// Indexed fills a slice by a counter, in a helper.
type Indexed struct{ client.Client }

func (r *Indexed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	args := keys(w.Spec.Options)
	return deploy(ctx, r.Client, w, args)
}

func SetupIndexed(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Indexed{Client: mgr.GetClient()})
}

func keys(options map[string]string) []string {
	names, i := make([]string, len(options)), 0
	for name := range options { // want "order from a map"
		names[i] = name
		i++
	}
	return names
}

// Collected collects the keys, and goes through them again.
type Collected struct{ client.Client }

func (r *Collected) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for _, name := range slices.Collect(maps.Keys(w.Spec.Options)) { // want "order from a map"
		args = append(args, "--"+name)
	}
	return deploy(ctx, r.Client, w, args)
}

func SetupCollected(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Collected{Client: mgr.GetClient()})
}

// Hashed hashes the entries.
type Hashed struct{ client.Client }

func (r *Hashed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	hash := sha256.New()
	for name, value := range w.Spec.Options { // want "Widget's Status.Message"
		fmt.Fprintf(hash, "%s=%s", name, value)
	}
	w.Status.Message = fmt.Sprintf("%x", hash.Sum(nil))
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func SetupHashed(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Hashed{Client: mgr.GetClient()})
}

// Joined builds a text.
type Joined struct{ client.Client }

func (r *Joined) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	text := ""
	for name := range w.Spec.Options { // want "Widget's Status.Message"
		text += name
	}
	w.Status.Message = text
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func SetupJoined(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Joined{Client: mgr.GetClient()})
}

// Listed takes the order of the cache.
type Listed struct{ client.Client }

func (r *Listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var gadgets v1.GadgetList
	if err := r.List(ctx, &gadgets); err != nil { // want "takes its order from a cached List"
		return ctrl.Result{}, err
	}
	var args []string
	for _, gadget := range gadgets.Items {
		args = append(args, gadget.Name)
	}
	return deploy(ctx, r.Client, w, args)
}

func SetupListed(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Listed{Client: mgr.GetClient()})
}

// Applied declares a hash in an apply configuration.
type Applied struct{ client.Client }

func (r *Applied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	hash := sha256.New()
	for name, value := range w.Spec.Options { // want "the ConfigMap's Annotations"
		hash.Write([]byte(name + value))
	}
	var sum [sha256.Size]byte
	hash.Sum(sum[:0])
	declared := corev1ac.ConfigMap(w.Name, w.Namespace).WithAnnotations(map[string]string{"hash": hex.EncodeToString(sum[:])})
	return ctrl.Result{}, r.Apply(ctx, declared, client.FieldOwner("widgets"))
}

func SetupApplied(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Applied{Client: mgr.GetClient()})
}

// Compared writes only after a comparison, which goes by the order.
type Compared struct{ client.Client }

func (r *Compared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	account := &corev1.ServiceAccount{}
	if err := r.Get(ctx, req.NamespacedName, account); err != nil {
		return ctrl.Result{}, err
	}
	var secrets []corev1.ObjectReference
	for name := range w.Spec.Options { // want "the ServiceAccount's Secrets"
		secrets = append(secrets, corev1.ObjectReference{Name: name})
	}
	if slices.Equal(account.Secrets, secrets) {
		return ctrl.Result{}, nil
	}
	account.Secrets = secrets
	return ctrl.Result{}, r.Update(ctx, account)
}

func SetupCompared(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Compared{Client: mgr.GetClient()})
}
