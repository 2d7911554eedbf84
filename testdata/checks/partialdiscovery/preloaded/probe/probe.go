// Package probe cannot know that the manager's mapper is full.
package probe

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Quiet: HasRoutes is answered from memory.
func HasRoutes(mgr ctrl.Manager) bool {
	_, err := mgr.GetRESTMapper().RESTMapping(schema.GroupKind{Group: "route.openshift.io", Kind: "Route"}, "v1")
	return err == nil
}
