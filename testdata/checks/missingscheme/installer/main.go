// Command installer has its scheme filled by a third-party package that is not the kind's own.
package main

import (
	"context"

	crdinstall "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/install"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	scheme := runtime.NewScheme()
	crdinstall.Install(scheme)
	c, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: scheme})
	if err != nil {
		panic(err)
	}

	// Quiet: that package registers every version of the group.
	if err := c.List(context.Background(), &apiextensionsv1.CustomResourceDefinitionList{}); err != nil {
		panic(err)
	}
}
