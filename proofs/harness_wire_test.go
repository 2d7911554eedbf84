package proofs

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// wire sits between a twin and the API server. It records requests and lets a proof tamper with them.
type wire struct {
	namespace string
	// tamper, if set before the twin starts, makes each request in place of send.
	tamper func(req *http.Request, send roundTripFunc) (*http.Response, error)

	mu  sync.Mutex
	log []request
}

// request is one request of a twin's, with the status of its answer.
type request struct {
	method, path string
	watch        bool
	status       int
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// clusterWide matches a list or watch, across all namespaces, of the kinds that twins reconcile.
var clusterWide = regexp.MustCompile(`^(/api/v1|/apis/proofs\.example\.com/v1)/(configmaps|widgets)$`)

func (w *wire) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripFunc(func(req *http.Request) (resp *http.Response, err error) {
		// Narrowing these to the trial's namespace keeps twins that run side by side apart.
		req = req.Clone(req.Context())
		req.URL.Path = clusterWide.ReplaceAllString(req.URL.Path, "${1}/namespaces/"+w.namespace+"/${2}")

		if w.tamper != nil {
			resp, err = w.tamper(req, next.RoundTrip)
		} else {
			resp, err = next.RoundTrip(req)
		}
		if err == nil {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.log = append(w.log, request{req.Method, req.URL.Path, isWatch(req), resp.StatusCode})
		}
		return resp, err
	})
}

func isWatch(req *http.Request) bool {
	return req.URL.Query().Get("watch") == "true"
}

// requests returns the requests with that method (any, if empty) whose path contains the text.
func (w *wire) requests(method, inPath string) []request {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.log), func(r request) bool {
		return method != "" && r.method != method || !strings.Contains(r.path, inPath)
	})
}

// statuses returns the HTTP status of each such request.
func (w *wire) statuses(method, inPath string) []int {
	var statuses []int
	for _, r := range w.requests(method, inPath) {
		statuses = append(statuses, r.status)
	}
	return statuses
}
