package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// NoteSpec is the desired state of a Note.
type NoteSpec struct {
	Text string `json:"text,omitempty"`
}

// NoteStatus is the observed state of a Note.
type NoteStatus struct {
	Phase string `json:"phase,omitempty"`
	Seen  bool   `json:"seen,omitempty"`
}

// +kubebuilder:object:root=true

// Note has a status field but no status subresource.
type Note struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   NoteSpec   `json:"spec,omitempty"`
	Status NoteStatus `json:"status,omitempty"`
}

// +kubebuilder:object:root=true

// NoteList is a list of Note objects.
type NoteList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Note `json:"items"`
}

func init() {
	SchemeBuilder.Register(&Note{}, &NoteList{})
}
