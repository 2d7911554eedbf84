//go:build dependencies

// Package fixtures holds, in one folder for each check, code that the check must report and code that it must not.
//
// This file keeps the libraries that fixtures may use in go.mod.
package fixtures

import (
	_ "github.com/avast/retry-go/v4"
	_ "github.com/cenkalti/backoff/v4"
	_ "github.com/openshift/api/config/v1"
	_ "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	_ "github.com/spf13/cobra"
	_ "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	_ "k8s.io/client-go/informers"
	_ "sigs.k8s.io/controller-runtime"
)
