package store

import (
	"context"
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Publish sends the same stale Service on every attempt.
func Publish(ctx context.Context, c client.Client, service *corev1.Service, certificate string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		metav1.SetMetaDataAnnotation(&service.ObjectMeta, "example.com/certificate", certificate)
		return c.Update(ctx, service)
	})
}

// RecordPods hides the conflict from the retry.
func RecordPods(ctx context.Context, c client.Client, key client.ObjectKey, pods int) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		service := &corev1.Service{}
		if err := c.Get(ctx, key, service); err != nil {
			return err
		}
		//opvet:ignore lostwrite
		metav1.SetMetaDataAnnotation(&service.ObjectMeta, "example.com/pods", strconv.Itoa(pods))
		if err := c.Update(ctx, service); err != nil {
			return fmt.Errorf("recording pods: %v", err)
		}
		return nil
	})
}
