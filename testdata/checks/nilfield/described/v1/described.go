// Package v1 has a kind whose CRD says which fields may be left out.
package v1

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// GroupVersion is that of Cache.
var GroupVersion = schema.GroupVersion{Group: "caches.example.com", Version: "v1"}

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
	Common `json:",inline"`

	Secure    bool    `json:"secure,omitempty"`
	Port      *int32  `json:"port,omitempty"`
	Weight    *int32  `json:"weight,omitempty"`
	Authority *string `json:"authority,omitempty"`
}

// Common is embedded.
type Common struct {
	Size *int32  `json:"size,omitempty"`
	Zone *string `json:"zone,omitempty"`
}

// Address relies on four fields. The CRD gives one a default, and ties one to the flag.
func Address(ctx context.Context, c client.Client, key client.ObjectKey) (string, error) {
	cache := &Cache{}
	if err := c.Get(ctx, key, cache); err != nil || !cache.Spec.Secure {
		return "", err
	}
	size, authority := *cache.Spec.Size, *cache.Spec.Authority
	zone := *cache.Spec.Zone // want "the Cache's Spec.Common.Zone is optional"
	port := *cache.Spec.Port // want "the Cache's Spec.Port is optional"
	return fmt.Sprint(size, authority, zone, port), nil
}

// HasPort shows that the program allows for a Cache without a port.
func HasPort(cache *Cache) bool { return cache.Spec.Port != nil }

// Quiet: only the CRD says that the weight may be left out, and a webhook may be what fills it in.
func Weight(ctx context.Context, c client.Client, key client.ObjectKey) (int32, error) {
	cache := &Cache{}
	if err := c.Get(ctx, key, cache); err != nil {
		return 0, err
	}
	return *cache.Spec.Weight, nil
}
