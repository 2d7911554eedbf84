package main

import (
	"fmt"
	"log"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/kinds"
	"example.com/fixtures/watchonly/split/setup"
	"example.com/fixtures/watchonly/split/tlsprofile"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	if err := setup.Controllers(mgr); err != nil {
		log.Fatal(err)
	}
	mgr.GetWebhookServer().Register("/profile", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, tlsprofile.Current())
	}))
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
