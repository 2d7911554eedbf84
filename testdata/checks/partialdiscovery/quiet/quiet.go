// Package quiet tells a failure of discovery from an answer.
package quiet

import (
	"context"
	"errors"
	"time"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const monitoring = "monitoring.coreos.com/v1"

// NotFound takes only NotFound for absence.
func NotFound(dc discovery.DiscoveryInterface) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion(monitoring)
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// NoMatch takes only NoMatch for absence.
func NoMatch(mapper meta.RESTMapper) (bool, error) {
	_, err := mapper.RESTMapping(schema.GroupKind{Group: "monitoring.coreos.com", Kind: "ServiceMonitor"}, "v1")
	if meta.IsNoMatchError(err) {
		return false, nil
	}
	return err == nil, err
}

// Panics does not answer at all after a failure.
func Panics(dc discovery.DiscoveryInterface) bool {
	_, err := dc.ServerResourcesForGroupVersion(monitoring)
	utilruntime.Must(client.IgnoreNotFound(err))
	return err == nil
}

// WantedGroupFails tolerates the failure of other groups only.
func WantedGroupFails(dc discovery.DiscoveryInterface) (bool, error) {
	_, lists, err := dc.ServerGroupsAndResources()
	var partial *discovery.ErrGroupDiscoveryFailed
	if errors.As(err, &partial) {
		if cause, failed := partial.Groups[monitoringv1.SchemeGroupVersion]; failed {
			return false, cause
		}
	} else if err != nil {
		return false, err
	}
	for _, list := range lists {
		if list.GroupVersion == monitoring {
			return true, nil
		}
	}
	return false, nil
}

// OneOfSeveralFails can fail for one of its wanted groups, which is enough.
func OneOfSeveralFails(dc discovery.DiscoveryInterface) (map[string]bool, error) {
	served := map[string]bool{monitoring: false, "security.openshift.io/v1": false}
	lists, err := dc.ServerPreferredResources()
	if err != nil {
		partial, ok := err.(*discovery.ErrGroupDiscoveryFailed)
		if !ok {
			return nil, err
		}
		for groupVersion, cause := range partial.Groups {
			if groupVersion.Group == "security.openshift.io" {
				return nil, cause
			}
		}
	}
	for _, list := range lists {
		if _, wanted := served[list.GroupVersion]; wanted {
			served[list.GroupVersion] = true
		}
	}
	return served, nil
}

// Unknown has a third answer.
func Unknown(dc discovery.DiscoveryInterface) metav1.ConditionStatus {
	switch _, err := dc.ServerResourcesForGroupVersion(monitoring); {
	case err == nil:
		return metav1.ConditionTrue
	case apierrors.IsNotFound(err):
		return metav1.ConditionFalse
	default:
		return metav1.ConditionUnknown
	}
}

// Repeated repeats a failed call before it uses the answer.
func Repeated(ctx context.Context, dc discovery.DiscoveryInterface) (served bool, err error) {
	err = wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(context.Context) (bool, error) {
		_, err := dc.ServerResourcesForGroupVersion(monitoring)
		served = err == nil
		return served || apierrors.IsNotFound(err), nil
	})
	return served, err
}

// Awaited polls until the API is there, so "absent" only means "ask again".
func Awaited(ctx context.Context, dc discovery.DiscoveryInterface) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) {
		_, err := dc.ServerResourcesForGroupVersion(monitoring)
		return err == nil, nil
	})
}

// Requeues asks again later, whatever the error.
type Requeues struct {
	client.Client
	Discovery discovery.DiscoveryInterface
}

func (r *Requeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.Discovery.ServerResourcesForGroupVersion(monitoring); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{RequeueAfter: 10 * time.Second}, nil
	}
	monitor := &monitoringv1.ServiceMonitor{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, monitor))
}

// GroupNames searches only the groups of a partial result, where failing ones stay listed.
func GroupNames(dc discovery.DiscoveryInterface) (bool, error) {
	groups, _, err := dc.ServerGroupsAndResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return false, err
	}
	for _, group := range groups {
		if group.Name == "security.openshift.io" {
			return true, nil
		}
	}
	return false, nil
}

// ServerGroups returns any error, but that call does not fail for one group.
func ServerGroups(dc discovery.DiscoveryInterface) (bool, error) {
	list, err := dc.ServerGroups()
	if err != nil {
		return false, err
	}
	for _, group := range list.Groups {
		if group.Name == "monitoring.coreos.com" {
			return true, nil
		}
	}
	return false, nil
}

// BuiltIn searches a partial result for a group that the API server serves itself.
func BuiltIn(dc discovery.DiscoveryInterface) (bool, error) {
	_, lists, err := dc.ServerGroupsAndResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return false, err
	}
	for _, list := range lists {
		if list.GroupVersion == "policy/v1" {
			return true, nil
		}
	}
	return false, nil
}

// Catalog has a method that only looks like discovery.
type Catalog map[string][]string

func (c Catalog) ServerResourcesForGroupVersion(groupVersion string) ([]string, error) {
	if resources, ok := c[groupVersion]; ok {
		return resources, nil
	}
	return nil, errors.New("not in the catalog")
}

// Lookalike asks the catalog.
func Lookalike(catalog Catalog) bool {
	_, err := catalog.ServerResourcesForGroupVersion(monitoring)
	return err == nil
}
