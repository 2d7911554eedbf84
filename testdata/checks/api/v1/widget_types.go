package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// WidgetSpec is the desired state of a Widget.
type WidgetSpec struct {
	Replicas      int32             `json:"replicas,omitempty"`
	Image         string            `json:"image,omitempty"`
	SecretName    string            `json:"secretName,omitempty"`
	ConfigMapName string            `json:"configMapName,omitempty"`
	GadgetName    string            `json:"gadgetName,omitempty"`
	Paused        bool              `json:"paused,omitempty"`
	Options       map[string]string `json:"options,omitempty"`
}

// WidgetStatus is the observed state of a Widget.
type WidgetStatus struct {
	Phase              string             `json:"phase,omitempty"`
	Ready              bool               `json:"ready,omitempty"`
	Replicas           int32              `json:"replicas,omitempty"`
	Attempts           int32              `json:"attempts,omitempty"`
	Message            string             `json:"message,omitempty"`
	ObservedGeneration int64              `json:"observedGeneration,omitempty"`
	LastSyncTime       *metav1.Time       `json:"lastSyncTime,omitempty"`
	LastOperation      *Operation         `json:"lastOperation,omitempty"`
	Conditions         []metav1.Condition `json:"conditions,omitempty"`
}

// Operation is the outcome of a reconcile.
type Operation struct {
	Type  string `json:"type,omitempty"`
	State string `json:"state,omitempty"`
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Widget is an application that the operator runs.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec,omitempty"`
	Status WidgetStatus `json:"status,omitempty"`
}

// +kubebuilder:object:root=true

// WidgetList is a list of Widget objects.
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Widget `json:"items"`
}

func init() {
	SchemeBuilder.Register(&Widget{}, &WidgetList{})
}
