package quiet

import (
	"context"
	"errors"
	"log"
	"slices"
	"time"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// CRD takes only NotFound for absence.
func CRD(ctx context.Context, c client.Reader, name string) (bool, error) {
	err := c.Get(ctx, client.ObjectKey{Name: name}, &apiextensionsv1.CustomResourceDefinition{})
	return err == nil, client.IgnoreNotFound(err)
}

// Reachable asks for a core kind only to see whether the server answers.
func Reachable(mapper meta.RESTMapper) bool {
	_, err := mapper.RESTMapping(corev1.SchemeGroupVersion.WithKind("Node").GroupKind())
	return err == nil
}

// Resources skips the kinds that it cannot map; it wants their mappings, and asks no question.
func Resources(mapper meta.RESTMapper, kinds []schema.GroupKind) (names []string) {
	for _, kind := range kinds {
		if mapping, err := mapper.RESTMapping(kind); err == nil {
			names = append(names, mapping.Resource.Resource)
		}
	}
	return names
}

// Ticking tries again on each tick until all has gone well.
func Ticking(dc discovery.DiscoveryInterface, addWatch func() error) {
	for range time.Tick(time.Second) {
		if _, err := dc.ServerResourcesForGroupVersion(monitoring); err != nil {
			log.Print(err)
		} else if addWatch() == nil {
			return
		}
	}
}

// Retried has used up its attempts before it answers.
func Retried(dc discovery.DiscoveryInterface) bool {
	return retry.OnError(retry.DefaultBackoff, func(error) bool { return true }, func() error {
		_, err := dc.ServerResourcesForGroupVersion(monitoring)
		return err
	}) == nil
}

// FailingIsServed concludes that a group whose discovery fails exists.
func FailingIsServed(dc discovery.DiscoveryInterface, served *bool) {
	_, lists, err := dc.ServerGroupsAndResources()
	if failed, ok := err.(*discovery.ErrGroupDiscoveryFailed); ok {
		if _, ok := failed.Groups[monitoringv1.SchemeGroupVersion]; ok {
			*served = true
		}
	} else if err != nil {
		log.Fatal(err)
	}
	for _, list := range lists {
		if list.GroupVersion == monitoring {
			*served = true
		}
	}
}

// Everything wants no group in particular, and takes those that it can get.
func Everything(dc discovery.DiscoveryInterface) map[string]bool {
	lists, err := dc.ServerPreferredResources()
	if err != nil {
		log.Print(err)
	}
	all := map[string]bool{}
	for _, list := range lists {
		all[list.GroupVersion] = true
	}
	return all
}

// Filtered leaves one group out of Everything.
func Filtered(dc discovery.DiscoveryInterface) {
	for groupVersion := range Everything(dc) {
		if groupVersion != "metrics.k8s.io/v1beta1" {
			log.Print(groupVersion)
		}
	}
}

// Cache keeps its last answer when a refresh fails.
type Cache struct{ Served bool }

func (c *Cache) fetch(dc discovery.DiscoveryInterface) error {
	list, err := dc.ServerGroups()
	if err != nil || list == nil {
		return errors.Join(errors.New("no groups"), err)
	}
	c.Served = slices.ContainsFunc(list.Groups, func(group metav1.APIGroup) bool { return group.Name == "monitoring.coreos.com" })
	return nil
}

// Refresh only logs a failure.
func (c *Cache) Refresh(dc discovery.DiscoveryInterface) {
	if err := c.fetch(dc); err != nil {
		log.Print(err)
	}
}
