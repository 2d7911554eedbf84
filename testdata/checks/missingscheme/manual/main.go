// Command manual prints the help of a command, and never runs it.
package main

import (
	"fmt"

	"github.com/spf13/cobra"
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
		return c.List(command.Context(), &appv1.WidgetList{}) // Quiet: nothing executes the command.
	}}
	fmt.Print(command.UsageString())
}
