// Package store reads and writes the cluster.
package store

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Certificate returns the Secret that someone else creates for a Service.
func Certificate(ctx context.Context, c client.Client, service *corev1.Service) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	key := client.ObjectKey{Namespace: service.Namespace, Name: service.Name + "-tls"}
	if err := c.Get(ctx, key, secret); err != nil {
		return nil, err
	}
	return secret, nil
}

// CountPods lists by three fields that have no index. Two of the findings are suppressed.
func CountPods(ctx context.Context, c client.Client, service string) (int, error) {
	var bySubdomain, byHostname, byAccount corev1.PodList
	if err := c.List(ctx, &bySubdomain, client.MatchingFields{"spec.subdomain": service}); err != nil {
		return 0, err
	}
	//opvet:ignore missingindex only main can find this, three imports away
	if err := c.List(ctx, &byHostname, client.MatchingFields{"spec.hostname": service}); err != nil {
		return 0, err
	}
	if err := c.List(ctx, &byAccount, client.MatchingFields{"spec.serviceAccountName": service}); err != nil { //nolint:opvet
		return 0, err
	}
	return len(bySubdomain.Items) + len(byHostname.Items) + len(byAccount.Items), nil
}
