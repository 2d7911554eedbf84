// Package nilfield follows the optional pointers of objects.
package nilfield

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/fixtures/api/v1"
)

// Untested forgets what Tested remembers.
func Untested(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	obj.Status.Message = obj.Status.LastOperation.State // want "the Widget's Status.LastOperation is optional"
	return c.Status().Update(ctx, obj)
}

// InHelper hands the pointer on.
func InHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if stateOf(obj.Status.LastOperation) == "" {
		return nil
	}
	return c.Delete(ctx, obj)
}

func stateOf(operation *v1.Operation) string {
	return operation.State // want "Status.LastOperation"
}

// PastTheTest uses the field again once the test is over.
func PastTheTest(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &v1.Widget{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	if obj.Status.LastOperation != nil {
		obj.Status.Phase = obj.Status.LastOperation.Type
	}
	obj.Status.Message = obj.Status.LastOperation.State // want "Status.LastOperation"
	return c.Status().Update(ctx, obj)
}

// Validator is a webhook.
type Validator struct{}

func (Validator) ValidateCreate(_ context.Context, obj runtime.Object) error {
	pod := obj.(*corev1.Pod)
	if *pod.Spec.RuntimeClassName == "unsafe" { // want "the Pod's Spec.RuntimeClassName is optional"
		return errors.New("not allowed")
	}
	return nil
}

// Started is an event handler.
func Started(e event.UpdateEvent) bool {
	return e.ObjectNew.(*corev1.Pod).Status.StartTime.Time.IsZero() // want "Status.StartTime"
}

// ValidateUpdate logs the object, and runs a table of rules.
func (Validator) ValidateUpdate(_ context.Context, _, obj runtime.Object) error {
	pod := obj.(*corev1.Pod)
	text, _ := json.Marshal(pod)
	for _, rule := range []func(*corev1.Pod) error{hasName, sharesNothing} {
		if err := rule(pod); err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
	}
	return nil
}

func hasName(pod *corev1.Pod) error {
	if pod.Name == "" {
		return errors.New("no name")
	}
	return nil
}

func sharesNothing(pod *corev1.Pod) error {
	if pod.Spec.Hostname == pod.Name && *pod.Spec.ShareProcessNamespace { // want "Spec.ShareProcessNamespace"
		return errors.New("not allowed")
	}
	return nil
}

// Decodes takes the old object, if there is one, from an admission request.
func Decodes(decoder admission.Decoder, req admission.Request) (bool, error) {
	var old *corev1.Pod
	if len(req.OldObject.Raw) > 0 {
		old = &corev1.Pod{}
		if err := decoder.DecodeRaw(req.OldObject, old); err != nil {
			return false, err
		}
	}
	return old != nil && *old.Spec.HostUsers, nil // want "the Pod's Spec.HostUsers"
}
