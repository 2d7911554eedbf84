package main

import (
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	appv1 "example.com/fixtures/api/v1"
)

// This registration is in a test file, so it is no evidence.
func init() {
	utilruntime.Must(appv1.AddToScheme(clientgoscheme.Scheme))
}
