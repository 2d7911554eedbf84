// Command cmd is the operator's binary, whose role "opvet rbac" works out.
package main

import (
	"flag"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/opvet/opvet/proofs/leastrole"
)

func main() {
	lease := flag.String("lease", "widgets", "the name of the Lease that the leader holds")
	flag.Parse()
	mgr, err := leastrole.NewManager(ctrl.GetConfigOrDie(), *lease)
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
