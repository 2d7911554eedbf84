package proofs

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/opvet/opvet/proofs/tombstone/right"
	"github.com/opvet/opvet/proofs/tombstone/wrong"
)

// childTwinVariable makes the test binary run one of the tombstone twins, since the wrong one takes
// its whole process down.
const childTwinVariable = "OPVET_PROOF_TWIN"

// runChild is the child's main. Its arguments are the API server's URL and a namespace.
func runChild() {
	run := right.Run
	if os.Getenv(childTwinVariable) == "wrong" {
		run = wrong.Run
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		_, _ = io.Copy(io.Discard, os.Stdin) // ends when the parent closes it, or dies
	}()
	clientset := kubernetes.NewForConfigOrDie(&rest.Config{Host: os.Args[1]})
	if err := run(ctx, clientset, os.Args[2], log.New(os.Stdout, "", 0)); err != nil {
		log.Fatal(err)
	}
}

// child is a twin that runs in a process of its own.
type child struct {
	cmd    *exec.Cmd
	exited chan struct{}

	mu      sync.Mutex
	printed bytes.Buffer
}

// startChild runs the "wrong" or "right" twin. It reaches the API server through the trial's wire.
func (t *trial) startChild(twin string) *child {
	t.Helper()
	target, err := url.Parse(t.twinConfig.Host)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.Transport, err = rest.TransportFor(t.twinConfig)
	require.NoError(t, err)
	front := httptest.NewServer(proxy)
	t.Cleanup(front.Close)

	self, err := os.Executable()
	require.NoError(t, err)
	c := &child{cmd: exec.Command(self, front.URL, t.namespace), exited: make(chan struct{})}
	c.cmd.Env = append(os.Environ(), childTwinVariable+"="+twin)
	c.cmd.Stdout, c.cmd.Stderr = c, c
	stdin, err := c.cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, c.cmd.Start())
	go func() {
		defer close(c.exited)
		_ = c.cmd.Wait() // proofs read the outcome from ProcessState
	}()
	t.Cleanup(func() {
		_ = stdin.Close() // already closed if the child has died
		<-c.exited
	})
	return c
}

func (c *child) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.printed.Write(p)
}

func (c *child) output() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.printed.String()
}

func (t *trial) awaitOutput(c *child, text string) {
	t.Helper()
	t.await("the child prints "+text, func() bool { return strings.Contains(c.output(), text) })
}
