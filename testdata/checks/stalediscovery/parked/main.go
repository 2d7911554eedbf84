// The function that makes the mapper would be run again, but does not return while the process lives.
package main

import (
	"context"
	"log"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/restmapper"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	dc := discovery.NewDiscoveryClientForConfigOrDie(ctrl.GetConfigOrDie())
	wait.UntilWithContext(ctrl.SetupSignalHandler(), func(ctx context.Context) {
		w := &worker{restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(dc))} // want "cached mapper"
		go wait.UntilWithContext(ctx, w.work, time.Second)
		<-ctx.Done()
	}, time.Second)
}

type worker struct{ mapper meta.RESTMapper }

func (w *worker) work(context.Context) {
	log.Print(w.mapper.RESTMapping(schema.ParseGroupKind(os.Getenv("KIND"))))
}
