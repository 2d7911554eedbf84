package proofs

import (
	"errors"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// conflictOnce makes another writer change the subject just before the twin's first update.
func (t *trial) conflictOnce() {
	widget := &widgetv1.Widget{ObjectMeta: t.meta(subject)}
	t.interfereOnce(http.MethodPut, widget, `{"metadata":{"labels":{"changed":"meanwhile"}}}`)
}

// interfereOnce applies a JSON merge patch to an object just before the twin's first request with the method.
func (t *trial) interfereOnce(method string, obj client.Object, patch string) {
	interfere := sync.OnceValue(func() error {
		return t.admin.Patch(t.Context(), obj, client.RawPatch(types.MergePatchType, []byte(patch)))
	})
	t.wire.tamper = func(req *http.Request, send roundTripFunc) (*http.Response, error) {
		if req.Method == method {
			if err := interfere(); err != nil {
				return nil, err
			}
		}
		return send(req)
	}
}

// failOnce keeps the twin's first request with the method from the server.
func (t *trial) failOnce(method string) {
	var failed atomic.Bool
	t.wire.tamper = func(req *http.Request, send roundTripFunc) (*http.Response, error) {
		if req.Method == method && failed.CompareAndSwap(false, true) {
			return nil, errors.New("the network is down")
		}
		return send(req)
	}
}

// watchTap controls a twin's watches on one resource.
type watchTap struct {
	held, expired chan struct{}
	toldGone      atomic.Bool
}

// tapWatches must be called before the twin starts. The watches work until they are held.
func (t *trial) tapWatches(resource string) *watchTap {
	tap := &watchTap{held: make(chan struct{}), expired: make(chan struct{})}
	t.wire.tamper = func(req *http.Request, send roundTripFunc) (*http.Response, error) {
		if !isWatch(req) || path.Base(req.URL.Path) != resource {
			return send(req)
		}
		return tap.watch(req, send)
	}
	return tap
}

// hold keeps all further events from the twin, while its connection stays open.
func (tap *watchTap) hold() { close(tap.held) }

// expire ends a held watch and refuses to resume it, as a server does whose history has moved on.
// The informer then has to list again.
func (tap *watchTap) expire() { close(tap.expired) }

func (tap *watchTap) watch(req *http.Request, send roundTripFunc) (*http.Response, error) {
	if !isClosed(tap.expired) {
		resp, err := send(req)
		if err == nil {
			resp.Body = &tappedBody{ReadCloser: resp.Body, tap: tap, cancelled: req.Context().Done()}
		}
		return resp, err
	}
	resumes := !req.URL.Query().Has("sendInitialEvents")
	if resumes && tap.toldGone.CompareAndSwap(false, true) {
		const gone = `{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"Expired","code":410}`
		return &http.Response{
			StatusCode:    http.StatusGone,
			Header:        http.Header{"Content-Type": {"application/json"}},
			Body:          io.NopCloser(strings.NewReader(gone)),
			ContentLength: int64(len(gone)),
			Request:       req,
		}, nil
	}
	return send(req)
}

type tappedBody struct {
	io.ReadCloser
	tap       *watchTap
	cancelled <-chan struct{}
}

func (b *tappedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if !isClosed(b.tap.held) {
		return n, err
	}
	select {
	case <-b.tap.expired:
	case <-b.cancelled:
	}
	return 0, io.EOF
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
