// Command executed runs a command whose client lacks a type.
package main

import (
	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func main() {
	command := &cobra.Command{Use: "list", RunE: func(command *cobra.Command, _ []string) error {
		c, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
		if err != nil {
			return err
		}
		return c.List(command.Context(), &appv1.WidgetList{}) // want "Widget"
	}}
	utilruntime.Must(command.Execute())
}
