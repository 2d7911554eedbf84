// This program makes a request in each way that opvet follows. The comment after each says what is asked of the server.
package main

import (
	"context"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/scale"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

var key = client.ObjectKey{Namespace: "shop", Name: "front"}

func main() {
	config := ctrl.GetConfigOrDie()
	mgr, _ := ctrl.NewManager(config, ctrl.Options{Scheme: kinds.Scheme})
	ctx, c := context.Background(), mgr.GetClient()
	clientset := kubernetes.NewForConfigOrDie(config)
	scales, _ := scale.NewForConfig(config, nil, nil, nil)

	applies(ctx, c, clientset)
	subresources(ctx, c, clientset, scales)
	putTogether(ctx, clientset)
	named(ctx, c, dynamic.NewForConfigOrDie(config), metadata.NewForConfigOrDie(config))
	copied(ctx, c)
	converted(ctx, c)
	listed(ctx, c)
	generics(ctx, c)
	unknown(ctx, c, &appv1.Widget{})
	clients(ctx, mgr)
	kept(ctx, mgr, dynamic.NewForConfigOrDie(config))
	entries(mgr)
	handOvers(ctx, c)
	_ = mgr.Start(ctx)
}
