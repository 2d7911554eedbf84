// Package v1 holds Widget, the custom resource that the twins reconcile.
//
// +groupName=proofs.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	// GroupVersion is the group and version of Widget.
	GroupVersion = schema.GroupVersion{Group: "proofs.example.com", Version: "v1"}

	// SchemeBuilder collects the functions that register this package's types.
	SchemeBuilder = runtime.NewSchemeBuilder(addKnownTypes)

	// AddToScheme registers this package's types.
	AddToScheme = SchemeBuilder.AddToScheme
)

func addKnownTypes(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Widget{}, &WidgetList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// WidgetSpec is what the user asks for. Each twin uses a field or two.
type WidgetSpec struct {
	Message    string `json:"message,omitempty"`
	SecretName string `json:"secretName,omitempty"`
	Paused     bool   `json:"paused,omitempty"`
	Owner      *Owner `json:"owner,omitempty"`
}

// Owner is whoever has claimed a Widget.
type Owner struct {
	Name string `json:"name,omitempty"`
}

// WidgetStatus is what the controller reports.
type WidgetStatus struct {
	Phase       string      `json:"phase,omitempty"`
	Message     string      `json:"message,omitempty"`
	Syncs       int64       `json:"syncs,omitempty"`
	LastChecked metav1.Time `json:"lastChecked,omitzero"`
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Widget is a namespaced custom resource with a status subresource.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec,omitempty"`
	Status WidgetStatus `json:"status,omitempty"`
}

// +kubebuilder:object:root=true

// WidgetList is a list of Widgets.
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Widget `json:"items"`
}
