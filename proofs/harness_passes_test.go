package proofs

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// pass is the outcome of one call of Reconcile.
type pass struct {
	err          string
	requeueAfter string
}

// done is the outcome after which only an event brings the object back.
var done = pass{}

// passLog follows every reconcile through controller-runtime's own log, so that the twins need no
// instrumentation.
var passLog = &passRecorder{
	starts: map[client.ObjectKey]int{},
	passes: map[client.ObjectKey][]pass{},
}

type passRecorder struct {
	mu     sync.Mutex
	starts map[client.ObjectKey]int
	passes map[client.ObjectKey][]pass
}

func (r *passRecorder) logger() logr.Logger {
	const reconcileVerbosity = 5
	return funcr.NewJSON(r.record, funcr.Options{Verbosity: reconcileVerbosity})
}

func (r *passRecorder) record(line string) {
	var entry struct{ Msg, Error, Namespace, Name string }
	if json.Unmarshal([]byte(line), &entry) != nil {
		return // not about a reconcile
	}
	key := client.ObjectKey{Namespace: entry.Namespace, Name: entry.Name}
	delay, requeued := strings.CutPrefix(entry.Msg, "Reconcile done, requeueing after ")

	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case entry.Msg == "Reconciling":
		r.starts[key]++
	case entry.Msg == "Reconcile successful":
		r.passes[key] = append(r.passes[key], done)
	case entry.Msg == "Reconciler error":
		r.passes[key] = append(r.passes[key], pass{err: entry.Error})
	case requeued:
		r.passes[key] = append(r.passes[key], pass{requeueAfter: delay})
	}
}

func (r *passRecorder) started(key client.ObjectKey) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.starts[key]
}

func (r *passRecorder) finished(key client.ObjectKey) []pass {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.passes[key])
}
