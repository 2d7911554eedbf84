// Command incommand builds its manager in a cobra command, and reads through an interface and a generic helper.
package main

import (
	"context"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(appv1.AddToScheme(scheme))
}

type settings interface {
	Registry(ctx context.Context) (string, error)
}

type clusterSettings struct{ reader client.Reader }

func (s clusterSettings) Registry(ctx context.Context) (string, error) {
	config, err := fetch(ctx, s.reader, "cluster", &appv1.ClusterConfig{})
	return config.Spec.Registry, err
}

func fetch[T client.Object](ctx context.Context, reader client.Reader, name string, obj T) (T, error) {
	return obj, reader.Get(ctx, client.ObjectKey{Name: name}, obj) // want "ClusterConfig"
}

func announce(ctx context.Context, s settings) error {
	registry, err := s.Registry(ctx)
	ctrl.Log.Info("starting", "registry", registry)
	return err
}

func run(cmd *cobra.Command, _ []string) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	if err := announce(cmd.Context(), clusterSettings{reader: mgr.GetClient()}); err != nil {
		return err
	}
	return mgr.Start(cmd.Context())
}

func main() {
	cmd := &cobra.Command{Use: "operator", RunE: run}
	if err := cmd.ExecuteContext(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}
