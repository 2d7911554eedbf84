// Package v1 tells its group only to the generators.
//
// +groupName=marked.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +kubebuilder:subresource:status

// Ticket has a marker that its CRD was not generated from.
type Ticket struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status struct {
		Done bool `json:"done"`
	} `json:"status"`
}

func (t *Ticket) DeepCopyObject() runtime.Object {
	clone := *t
	t.ObjectMeta.DeepCopyInto(&clone.ObjectMeta)
	return &clone
}
