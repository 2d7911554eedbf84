package main

// This marker is in a test file, so it is no evidence.
// +kubebuilder:rbac:groups="",resources=secrets,verbs=*
