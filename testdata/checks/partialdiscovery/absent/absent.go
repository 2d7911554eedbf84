// Package absent gives the same answer for a failure of discovery as for "not served".
package absent

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// AnyError takes every error for absence.
func AnyError(dc discovery.DiscoveryInterface) bool {
	_, err := dc.ServerResourcesForGroupVersion("monitoring.coreos.com/v1") // want "."
	return err == nil
}

// Logged logs the failure and then answers no.
func Logged(ctx context.Context, cs kubernetes.Interface, gvk schema.GroupVersionKind) bool {
	list, err := cs.Discovery().ServerResourcesForGroupVersion(gvk.GroupVersion().String()) // want "."
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "discovery failed")
		return false
	}
	for _, resource := range list.APIResources {
		if resource.Kind == gvk.Kind {
			return true
		}
	}
	return false
}

// NilError has an error result, and leaves it nil.
func NilError(dc discovery.DiscoveryInterface, name string) (bool, error) {
	list, err := dc.ServerGroups() // want "."
	if err != nil {
		return false, nil
	}
	for _, group := range list.Groups {
		if group.Name == name {
			return true, nil
		}
	}
	return false, nil
}

// Mapper takes every error of the RESTMapper for absence.
func Mapper(mapper meta.RESTMapper) bool {
	_, err := mapper.RESTMapping(schema.GroupKind{Group: "monitoring.coreos.com", Kind: "ServiceMonitor"}, "v1") // want "."
	return err == nil
}

// Tolerated accepts a partial result, and does not ask whether the wanted group is among the failures.
func Tolerated(ctx context.Context, dc discovery.DiscoveryInterface) (bool, error) {
	_, lists, err := dc.ServerGroupsAndResources() // want "."
	if discovery.IsGroupDiscoveryFailedError(err) {
		ctrl.LoggerFrom(ctx).Info("some groups failed", "error", err)
	} else if err != nil {
		return false, err
	}
	for _, list := range lists {
		if list.GroupVersion == "monitoring.coreos.com/v1" {
			return true, nil
		}
	}
	return false, nil
}

// Info records which of the wanted APIs are served.
type Info struct{ Served map[string]bool }

// Fetch sees that a wanted group failed, logs it, and records it as absent.
func (i *Info) Fetch(ctx context.Context, dc discovery.DiscoveryInterface) error {
	i.Served = map[string]bool{"monitoring.coreos.com/v1": false, "route.openshift.io/v1": false}
	lists, err := dc.ServerPreferredResources() // want "."
	var partial *discovery.ErrGroupDiscoveryFailed
	if err != nil && !errors.As(err, &partial) {
		return err
	}
	if partial != nil {
		for groupVersion, cause := range partial.Groups {
			if _, wanted := i.Served[groupVersion.String()]; wanted {
				ctrl.LoggerFrom(ctx).Error(cause, "a wanted group failed", "group", groupVersion)
			}
		}
	}
	for _, list := range lists {
		if _, wanted := i.Served[list.GroupVersion]; wanted {
			i.Served[list.GroupVersion] = true
		}
	}
	return nil
}

// Watcher asks again and again, but uses each answer in the meantime.
type Watcher struct {
	Discovery  discovery.DiscoveryInterface
	Monitoring atomic.Bool
}

func (w *Watcher) Start(ctx context.Context) error {
	wait.UntilWithContext(ctx, func(context.Context) {
		_, err := w.Discovery.ServerResourcesForGroupVersion("monitoring.coreos.com/v1") // want "."
		w.Monitoring.Store(err == nil)
	}, time.Minute)
	return nil
}

func lookUp(dc discovery.DiscoveryInterface, groupVersion string) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion(groupVersion) // want "."
	return err == nil, client.IgnoreNotFound(err)
}

// DroppedByCaller discards the error that its helper took care to return.
func DroppedByCaller(dc discovery.DiscoveryInterface) bool {
	served, _ := lookUp(dc, "monitoring.coreos.com/v1")
	return served
}

// Closure gives the answer from a closure, through a narrower interface.
func Closure(resources discovery.ServerResourcesInterface) func(string) bool {
	return func(groupVersion string) bool {
		_, err := resources.ServerResourcesForGroupVersion(groupVersion) // want "."
		return err == nil
	}
}
