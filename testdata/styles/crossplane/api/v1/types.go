// Package v1 holds two managed resources.
// +groupName=storage.example.com
package v1

import (
	"slices"

	xpv1 "github.com/crossplane/crossplane-runtime/v2/apis/common/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of these kinds.
var GroupVersion = schema.GroupVersion{Group: "storage.example.com", Version: "v1"}

// AddToScheme registers the kinds with a scheme.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Bucket{}, &Queue{})
	return nil
}

// +kubebuilder:subresource:status

// Bucket is a managed resource.
type Bucket struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	state             `json:",inline"`
}

func (o *Bucket) DeepCopyObject() runtime.Object {
	return &Bucket{o.TypeMeta, *o.ObjectMeta.DeepCopy(), state{slices.Clone(o.Policies), *o.Status.DeepCopy()}}
}

// +kubebuilder:subresource:status

// Queue is a managed resource.
type Queue struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	state             `json:",inline"`
}

func (o *Queue) DeepCopyObject() runtime.Object {
	return &Queue{o.TypeMeta, *o.ObjectMeta.DeepCopy(), state{slices.Clone(o.Policies), *o.Status.DeepCopy()}}
}

type state struct {
	Policies xpv1.ManagementPolicies `json:"managementPolicies,omitempty"`
	Status   xpv1.ConditionedStatus  `json:"status,omitempty"`
}

func (s *state) GetManagementPolicies() xpv1.ManagementPolicies   { return s.Policies }
func (s *state) SetManagementPolicies(p xpv1.ManagementPolicies)  { s.Policies = p }
func (s *state) GetCondition(t xpv1.ConditionType) xpv1.Condition { return s.Status.GetCondition(t) }
func (s *state) SetConditions(c ...xpv1.Condition)                { s.Status.SetConditions(c...) }
