// Package carried follows pointers past tests and helpers that do not protect it.
package carried

import (
	"context"
	"errors"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/api/v1"
)

func hasRun(w *v1.Widget) bool { return w.Status.LastOperation != nil }

func report(w *v1.Widget) {
	if w.Status.LastOperation != nil {
		w.Status.Phase = w.Status.LastOperation.Type
	}
}

// AfterHelper has called a helper that tests the field for itself.
func AfterHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	report(w)
	w.Status.Message = w.Status.LastOperation.State // want "Status.LastOperation"
	return c.Status().Update(ctx, w)
}

// WrongOperator goes on when the field is nil.
func WrongOperator(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if w.Status.LastOperation != nil || w.Status.LastOperation.State == "Failed" { // want "Status.LastOperation"
		return c.Delete(ctx, w)
	}
	return nil
}

// ByFlag keeps the outcome of the test.
func ByFlag(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	var seen struct{ operation bool }
	if hasRun(w) {
		seen.operation = true
	}
	if seen.operation {
		w.Status.Message = w.Status.LastOperation.State
	}
	return c.Status().Update(ctx, w)
}

// ByArgument passes the outcome of the test.
func ByArgument(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	describe(w, hasRun(w))
	return c.Status().Update(ctx, w)
}

func describe(w *v1.Widget, ran bool) {
	if ran {
		w.Status.Message = w.Status.LastOperation.State
	}
}

func isUnset(value any) bool { return reflect.ValueOf(value).IsZero() }

// ByReflection has the pointer tested as an interface.
func ByReflection(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if !isUnset(w.Status.LastOperation) {
		w.Status.Message = w.Status.LastOperation.State
	}
	return c.Status().Update(ctx, w)
}

type scope struct{ widget *v1.Widget }

func (s *scope) hasRun() bool { return s.widget.Status.LastOperation != nil }

func (s *scope) state() string {
	return s.widget.Status.LastOperation.State // want "Status.LastOperation"
}

// InScope keeps the object in a struct.
func InScope(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	s := &scope{widget: w}
	w.Status.Message = s.state()
	return c.Status().Update(ctx, w)
}

// AsksScope tests the field through the struct.
func AsksScope(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	if s := (&scope{widget: w}); s.hasRun() {
		w.Status.Message = w.Status.LastOperation.State
	}
	return c.Status().Update(ctx, w)
}

func lastOperation(w *v1.Widget) *v1.Operation { return w.Status.LastOperation }

// ThroughGetter takes the pointer from a helper.
func ThroughGetter(ctx context.Context, c client.Client, key client.ObjectKey) error {
	w := &v1.Widget{}
	if err := c.Get(ctx, key, w); err != nil {
		return err
	}
	w.Status.Message = lastOperation(w).State // want "Status.LastOperation"
	return c.Status().Update(ctx, w)
}

// Index gives an indexer every Pod.
func Index(ctx context.Context, indexer client.FieldIndexer) error {
	return indexer.IndexField(ctx, &corev1.Pod{}, "runtime", func(obj client.Object) []string {
		return []string{*obj.(*corev1.Pod).Spec.RuntimeClassName} // want "the Pod's Spec.RuntimeClassName is optional"
	})
}

func required(config *corev1.PodDNSConfig) error {
	if config == nil || len(config.Searches) == 0 {
		return errors.New("no search domains")
	}
	return nil
}

// Validate rejects a Pod without the field, in a helper.
func Validate(pod *corev1.Pod) error { return required(pod.Spec.DNSConfig) }

// Validated is a predicate for the Pods that Validate has let in.
func Validated() predicate.Predicate {
	return predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.(*corev1.Pod).Spec.DNSConfig.Searches[0] != ""
	})
}
