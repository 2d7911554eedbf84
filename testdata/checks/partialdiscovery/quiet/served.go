package quiet

import (
	"log"

	"k8s.io/client-go/discovery"
)

type scraper struct{ resource string }

// NewScraper takes a failure for "served", and gives up only when the resource is not listed.
func NewScraper(d discovery.DiscoveryInterface) *scraper {
	served, err := listsPodMonitors(d)
	if err != nil {
		log.Printf("assuming that PodMonitors are served: %v", err)
		served = true
	}
	if !served {
		return nil
	}
	return &scraper{"podmonitors"}
}

func listsPodMonitors(d discovery.DiscoveryInterface) (bool, error) {
	list, err := d.ServerResourcesForGroupVersion("monitoring.coreos.com/v1")
	if err != nil {
		return false, err
	}
	for _, resource := range list.APIResources {
		if resource.Name == "podmonitors" {
			return true, nil
		}
	}
	return false, nil
}

// CronJobVersion searches a partial result for a built-in kind, whose group does not fail alone.
func CronJobVersion(d discovery.DiscoveryInterface) (string, error) {
	lists, err := d.ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return "", err
	}
	for _, list := range lists {
		for _, resource := range list.APIResources {
			if resource.Kind == "CronJob" {
				return list.GroupVersion, nil
			}
		}
	}
	return "", nil
}

// Listable filters a partial result by a verb, and looks for no API.
func Listable(d discovery.DiscoveryInterface) (names []string, err error) {
	lists, err := d.ServerPreferredNamespacedResources()
	if err != nil && len(lists) == 0 {
		return nil, err
	}
	for _, list := range lists {
		for _, resource := range list.APIResources {
			for _, verb := range resource.Verbs {
				if verb == "list" {
					names = append(names, resource.Name)
				}
			}
		}
	}
	return names, nil
}
