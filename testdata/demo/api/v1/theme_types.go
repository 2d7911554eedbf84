package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ThemeSpec is the desired state of a Theme.
type ThemeSpec struct {
	Stylesheet string `json:"stylesheet,omitempty"`
}

// ThemeStatus is the observed state of a Theme.
type ThemeStatus struct {
	Valid bool `json:"valid,omitempty"`
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Theme is the look that Sites share.
type Theme struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ThemeSpec   `json:"spec,omitempty"`
	Status ThemeStatus `json:"status,omitempty"`
}

// +kubebuilder:object:root=true

// ThemeList is a list of Theme objects.
type ThemeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Theme `json:"items"`
}

func init() {
	SchemeBuilder.Register(&Theme{}, &ThemeList{})
}
