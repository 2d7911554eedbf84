package quiet

import (
	"errors"
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
)

// Absence shows in the list of groups, so every error of the second call is a failure.
func resourcesOfListed(dc discovery.DiscoveryInterface, groups []metav1.APIGroup) (lists []*metav1.APIResourceList, failures error) {
	for _, group := range groups {
		list, err := dc.ServerResourcesForGroupVersion(group.PreferredVersion.GroupVersion)
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		lists = append(lists, list)
	}
	return lists, failures
}

func KeepsOldAnswer(dc discovery.DiscoveryInterface, groups []metav1.APIGroup, hasKafka *bool) {
	lists, err := resourcesOfListed(dc, groups)
	if err != nil {
		log.Print(err)
		return
	}
	for _, list := range lists {
		if list.GroupVersion == "kafka.strimzi.io/v1beta2" {
			*hasKafka = true
		}
	}
}
