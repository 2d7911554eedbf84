package lostwrite

import (
	"context"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func patchesStatusAsText(ctx context.Context, c client.Client, w *appv1.Widget, phase string) error {
	body := fmt.Sprintf(`{"status":{"phase":%q},"metadata":{"labels":{"seen":"true"}}}`, phase)
	return c.Patch(ctx, w, client.RawPatch(types.MergePatchType, []byte(body))) // want "the status in this patch is lost"
}

func patchesStatusAsMap(ctx context.Context, c client.Client, w *appv1.Widget) error {
	body, err := json.Marshal(map[string]any{"status": w.Status, "spec": w.Spec})
	if err != nil {
		return err
	}
	return c.Patch(ctx, w, client.RawPatch(types.MergePatchType, body)) // want "the status in this patch is lost"
}

func patchesStatusByClientset(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	body := []byte(`[{"op":"replace","path":"/status/message","value":"drained"}]`)
	_, err := c.CoreV1().Pods(key.Namespace).Patch(ctx, key.Name, types.JSONPatchType, body, metav1.PatchOptions{}) // want "Pod itself"
	return err
}

// Quiet: it names the subresource.
func patchesSubresourceByClientset(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	body := []byte(`{"status":{"message":"drained"}}`)
	_, err := c.CoreV1().Pods(key.Namespace).Patch(ctx, key.Name, types.MergePatchType, body, metav1.PatchOptions{}, "status")
	return err
}

// Quiet: the same patch goes to both halves.
func patchesBothHalves(ctx context.Context, c client.Client, w *appv1.Widget) error {
	patch := client.RawPatch(types.MergePatchType, []byte(`{"spec":{"paused":true},"status":{"phase":"Paused"}}`))
	if err := c.Patch(ctx, w, patch); err != nil {
		return err
	}
	return c.Status().Patch(ctx, w, patch)
}

// Quiet: a label that is called status is none, and a Note has no status subresource.
func patchesOtherStatuses(ctx context.Context, c client.Client, w *appv1.Widget, note *appv1.Note) error {
	if err := c.Patch(ctx, w, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"status":"new"}}}`))); err != nil {
		return err
	}
	return c.Patch(ctx, note, client.RawPatch(types.MergePatchType, []byte(`{"status":{"seen":true}}`)))
}

// Quiet: the plain patch is for a CRD that has no status subresource yet.
func patchesOldCRD(ctx context.Context, c client.Client, w *appv1.Widget) error {
	err := c.Status().Patch(ctx, w, client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"Paused"}}`)))
	if client.IgnoreNotFound(err) != nil || err == nil {
		return err
	}
	return c.Patch(ctx, w, client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"Paused"},"spec":{}}`)))
}
