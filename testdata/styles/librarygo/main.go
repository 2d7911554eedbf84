// Command librarygo builds its controllers with the factory of OpenShift's library-go.
package main

import (
	"context"
	"time"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
)

func main() {
	ctx := context.Background()
	config, err := rest.InClusterConfig()
	utilruntime.Must(err)
	kube := kubernetes.NewForConfigOrDie(config)
	shared := informers.NewSharedInformerFactory(kube, 0)
	deployments, secrets := shared.Apps().V1().Deployments(), shared.Core().V1().Secrets()
	recorder := events.NewInMemoryRecorder("example", clock.RealClock{})

	s := &sound{kube, deployments.Lister(), secrets.Lister()}
	first := factory.New().WithSync(s.sync).WithInformers(deployments.Informer()).ToController("sound", recorder)

	f := &faulty{kube, deployments.Lister(), secrets.Lister()}
	second := factory.New().
		WithInformers(deployments.Informer()).
		WithBareInformers(secrets.Informer()).
		WithSync(f.sync).
		ToController("faulty", recorder)

	third := factory.New().ResyncEvery(10*time.Minute).WithSync(func(ctx context.Context, _ factory.SyncContext) error {
		return kube.CoreV1().Pods("scratch").DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
	}).ToController("sweeper", recorder)

	shared.Start(ctx.Done())
	shared.WaitForCacheSync(ctx.Done())
	go first.Run(ctx, 1)
	go second.Run(ctx, 1)
	go third.Run(ctx, 1)
	<-ctx.Done()
}
