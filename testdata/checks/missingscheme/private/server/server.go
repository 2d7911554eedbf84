// Package server builds a client with a scheme of its own.
package server

import (
	"context"

	routev1 "github.com/openshift/api/route/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Server is a runnable.
type Server struct{ client client.Client }

func New(config *rest.Config) (*Server, error) {
	scheme := runtime.NewScheme()
	if err := appv1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	c, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, err
	}
	return &Server{client: c}, nil
}

func (s *Server) Start(ctx context.Context) error {
	if err := s.client.List(ctx, &appv1.WidgetList{}); err != nil {
		return err
	}
	return s.client.Get(ctx, client.ObjectKey{Namespace: "default", Name: "console"}, &routev1.Route{}) // want "Route"
}
