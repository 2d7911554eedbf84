package proofs

import (
	"errors"
	"os"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/discovery"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// patience bounds each wait for a condition. Only a failing proof waits this long.
const patience = 2 * time.Minute

// server is the API server that all proofs share, with an administrator's uncached clients.
type server struct {
	config    *rest.Config
	admin     client.Client
	discovery discovery.DiscoveryInterface
}

// stopServer does nothing until a proof has needed the server.
var stopServer = func() error { return nil }

var sharedServer = sync.OnceValues(func() (*server, error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return nil, errors.New(`KUBEBUILDER_ASSETS is not set: run "make prove", which finds or installs kube-apiserver and etcd`)
	}
	env := &envtest.Environment{
		// Left unset, USE_EXISTING_CLUSTER would aim the proofs at the cluster in a kubeconfig.
		UseExistingCluster:       ptr.To(false),
		CRDDirectoryPaths:        []string{"crds/widgets.yaml"},
		ErrorIfCRDPathMissing:    true,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: patience},
		ControlPlaneStartTimeout: 2 * patience,
		ControlPlaneStopTimeout:  patience,
	}
	apiServer := env.ControlPlane.GetAPIServer()
	apiServer.Configure().
		Set("advertise-address", "127.0.0.1").
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement").
		Set("endpoint-reconciler-type", "none") // the default rejects a loopback address
	stopServer = env.Stop
	cfg, err := env.Start()
	if err != nil {
		return nil, err
	}

	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), widgetv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	admin, err := client.New(cfg, client.Options{Scheme: scheme})
	if err != nil {
		return nil, err
	}
	discoveryClient, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return nil, err
	}
	return &server{config: cfg, admin: admin, discovery: discoveryClient}, nil
})
