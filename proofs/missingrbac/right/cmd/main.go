// Command cmd is the operator's binary. The missingrbac check judges a whole binary.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/opvet/opvet/proofs/missingrbac/right"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr, err := right.NewManager(ctrl.GetConfigOrDie())
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctx); err != nil {
		log.Fatal(err)
	}
}
