// Package written has a kind that keeps quantities as a user wrote them.
package written

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// GroupVersion is that of Cache.
var GroupVersion = schema.GroupVersion{Group: "limits.example.com", Version: "v1"}

// Cache is a custom resource.
type Cache struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec CacheSpec `json:"spec"`
}

// DeepCopyObject implements runtime.Object.
func (c *Cache) DeepCopyObject() runtime.Object { return new(*c) }

// CacheSpec is the desired state of a Cache.
type CacheSpec struct {
	Resources corev1.ResourceList `json:"resources,omitempty"`
}

// Limit compares the quantities that a user has written with those that the server has stored.
func Limit(ctx context.Context, c client.Client, key client.ObjectKey) error {
	cache, quota := &Cache{}, &corev1.ResourceQuota{}
	if err := c.Get(ctx, key, cache); err != nil {
		return err
	}
	if err := c.Get(ctx, key, quota); err != nil {
		return err
	}
	if reflect.DeepEqual(quota.Spec.Hard, cache.Spec.Resources) { // want "the server stores a Quantity such as 0.5 in another form"
		return nil
	}
	quota.Spec.Hard = cache.Spec.Resources
	return c.Update(ctx, quota)
}
