// The entry is unguarded, while another package guards the watch.
package main

import (
	"log"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/split/caching"
	"example.com/fixtures/optionalkind/split/setup"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme, Cache: caching.Options(os.Getenv("POD_NAMESPACE"))})
	if err != nil {
		log.Fatal(err)
	}
	if err := setup.Controllers(mgr); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
