package maporder

import (
	"context"
	"maps"
	"slices"
	"sort"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api/v1"
)

// Sorted sorts.
type Sorted struct{ client.Client }

func (r *Sorted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for name := range w.Spec.Options {
		args = append(args, name)
	}
	sort.Strings(args)
	return deploy(ctx, r.Client, w, args)
}

func SetupSorted(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Sorted{Client: mgr.GetClient()})
}

// SortedByCallee has a helper sort.
type SortedByCallee struct{ client.Client }

func (r *SortedByCallee) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for name := range w.Spec.Options {
		args = append(args, name)
	}
	arrange(args)
	return deploy(ctx, r.Client, w, args)
}

func SetupSortedByCallee(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&SortedByCallee{Client: mgr.GetClient()})
}

func arrange(args []string) { slices.Sort(args) }

// SortedKeys goes through sorted keys.
type SortedKeys struct{ client.Client }

func (r *SortedKeys) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	args := slices.Sorted(maps.Keys(w.Spec.Options))
	return deploy(ctx, r.Client, w, args)
}

func SetupSortedKeys(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&SortedKeys{Client: mgr.GetClient()})
}

// SortedItems sorts what it lists.
type SortedItems struct{ client.Client }

func (r *SortedItems) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var gadgets v1.GadgetList
	if err := r.List(ctx, &gadgets); err != nil {
		return ctrl.Result{}, err
	}
	slices.SortFunc(gadgets.Items, func(a, b v1.Gadget) int { return strings.Compare(a.Name, b.Name) })
	var args []string
	for _, gadget := range gadgets.Items {
		args = append(args, gadget.Name)
	}
	return deploy(ctx, r.Client, w, args)
}

func SetupSortedItems(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&SortedItems{Client: mgr.GetClient()})
}

// LiveList lists from the server, which sorts.
type LiveList struct {
	client.Client
	live client.Reader
}

func (r *LiveList) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var gadgets v1.GadgetList
	if err := r.live.List(ctx, &gadgets); err != nil {
		return ctrl.Result{}, err
	}
	var args []string
	for _, gadget := range gadgets.Items {
		args = append(args, gadget.Name)
	}
	return deploy(ctx, r.Client, w, args)
}

func SetupLiveList(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&LiveList{Client: mgr.GetClient(), live: mgr.GetAPIReader()})
}

// Searches counts, and picks one entry.
type Searches struct{ client.Client }

func (r *Searches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for name, value := range w.Spec.Options {
		w.Spec.Replicas++
		if name == "mode" {
			args = append(args, value)
		}
	}
	return deploy(ctx, r.Client, w, args)
}

func SetupSearches(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Searches{Client: mgr.GetClient()})
}

// FillsMap only fills another map.
type FillsMap struct{ client.Client }

func (r *FillsMap) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	labels := map[string]string{}
	for name, value := range w.Spec.Options {
		labels[name] = value
	}
	w.Labels = labels
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupFillsMap(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&FillsMap{Client: mgr.GetClient()})
}

// Logs only logs the order.
type Logs struct{ client.Client }

func (r *Logs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for name := range w.Spec.Options {
		args = append(args, name)
	}
	ctrl.LoggerFrom(ctx).Info("options", "names", args)
	return deploy(ctx, r.Client, w, nil)
}

func SetupLogs(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Logs{Client: mgr.GetClient()})
}

// OnlyCreates never changes the object that it builds.
type OnlyCreates struct{ client.Client }

func (r *OnlyCreates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for name := range w.Spec.Options {
		args = append(args, name)
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	pod.Spec.Containers = []corev1.Container{{Args: args}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, pod))
}

func SetupOnlyCreates(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&OnlyCreates{Client: mgr.GetClient()})
}

// AddsMissing keeps the ports that the Service has, in their order.
type AddsMissing struct{ client.Client }

func (r *AddsMissing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, service); err != nil {
		return ctrl.Result{}, err
	}
	service.Spec.Ports = withMissing(service.Spec.Ports, maps.Clone(w.Spec.Options))
	return ctrl.Result{}, r.Update(ctx, service)
}

func SetupAddsMissing(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&AddsMissing{Client: mgr.GetClient()})
}

func withMissing(ports []corev1.ServicePort, wanted map[string]string) []corev1.ServicePort {
	for _, port := range ports {
		delete(wanted, port.Name)
	}
	for name := range wanted {
		ports = append(ports, corev1.ServicePort{Name: name})
	}
	return ports
}

// OnTransition writes its message when the Widget starts.
type OnTransition struct{ client.Client }

func (r *OnTransition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Ready {
		return ctrl.Result{}, nil
	}
	w.Status.Message = strings.Join(slices.Collect(maps.Keys(w.Spec.Options)), ",")
	w.Status.Ready = w.Spec.Replicas > 0
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func SetupOnTransition(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&OnTransition{Client: mgr.GetClient()})
}

// Once takes the arguments over in its first reconcile.
type Once struct {
	client.Client
	migrated bool
}

func (r *Once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.migrated {
		return ctrl.Result{}, nil
	}
	r.migrated = true
	return deploy(ctx, r.Client, w, slices.Collect(maps.Keys(w.Spec.Options)))
}

func SetupOnce(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Once{Client: mgr.GetClient()})
}

// InLabel joins a set that seldom has two members.
type InLabel struct{ client.Client }

func (r *InLabel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Labels = map[string]string{"options": strings.Join(slices.Collect(maps.Keys(w.Spec.Options)), ".")}
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupInLabel(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&InLabel{Client: mgr.GetClient()})
}

// CreatesAndLabels updates objects of the kind, but not with what it has built.
type CreatesAndLabels struct{ client.Client }

func (r *CreatesAndLabels) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	made := &v1.Widget{ObjectMeta: metav1.ObjectMeta{Name: w.Name + "-copy", Namespace: w.Namespace}}
	made.Spec.Image = strings.Join(slices.Collect(maps.Keys(w.Spec.Options)), ",")
	if err := r.Create(ctx, made); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	w.Labels = map[string]string{"copied": "true"}
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupCreatesAndLabels(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&CreatesAndLabels{Client: mgr.GetClient()})
}

// ComparedAsSet writes only after a comparison that ignores the order.
type ComparedAsSet struct{ client.Client }

func (r *ComparedAsSet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	account := &corev1.ServiceAccount{}
	if err := r.Get(ctx, req.NamespacedName, account); err != nil {
		return ctrl.Result{}, err
	}
	var secrets []corev1.ObjectReference
	for name := range w.Spec.Options {
		secrets = append(secrets, corev1.ObjectReference{Name: name})
	}
	if sameSet(account.Secrets, secrets) {
		return ctrl.Result{}, nil
	}
	account.Secrets = secrets
	return ctrl.Result{}, r.Update(ctx, account)
}

func SetupComparedAsSet(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&ComparedAsSet{Client: mgr.GetClient()})
}

func sameSet(a, b []corev1.ObjectReference) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(item corev1.ObjectReference) bool { return !slices.Contains(b, item) })
}

// SortsField sorts a field of an object that a function literal captures.
type SortsField struct{ client.Client }

func (r *SortsField) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	account := &corev1.ServiceAccount{}
	for name := range w.Spec.Options {
		account.Secrets = append(account.Secrets, corev1.ObjectReference{Name: name})
	}
	sort.Slice(account.Secrets, func(i, j int) bool { return account.Secrets[i].Name < account.Secrets[j].Name })
	return ctrl.Result{}, r.Update(ctx, account)
}

func SetupSortsField(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&SortsField{Client: mgr.GetClient()})
}
