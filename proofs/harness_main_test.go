package proofs

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	klog "k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

func TestMain(m *testing.M) {
	if os.Getenv(childTwinVariable) != "" {
		runChild()
		return
	}
	ctrl.SetLogger(passLog.logger())
	klog.SetLogger(logr.Discard()) // informers log each fault that the proofs force
	code := m.Run()
	if err := stopServer(); err != nil {
		fmt.Fprintln(os.Stderr, "stopping the API server:", err)
		code = 1
	}
	os.Exit(code)
}

// proof is the half of a check's proof that runs against the API server.
type proof struct {
	// harmful shows that the wrong twin does the harm that the check claims.
	harmful func(*trial)
	// harmless shows that the right twin, given the same treatment, does not.
	harmless func(*trial)
}

// prove runs the four parts of a check's proof. Proofs run side by side, but the two twins of one
// check take turns, so that they may change what the whole cluster serves.
func prove(t *testing.T, check string, p proof) {
	t.Parallel()
	t.Run("reported", func(t *testing.T) {
		found := findingsUnder(t, check+"/wrong/")
		require.Len(t, found, 1, "one fault is one finding")
		name, _, _ := strings.Cut(check, "/") // a folder below the check's has the fault in another style
		assert.Equal(t, name, found[0].Check)
		t.Log(found[0])
	})
	t.Run("quiet", func(t *testing.T) {
		assert.Empty(t, findingsUnder(t, check+"/right/"))
	})
	t.Run("harmful", func(t *testing.T) { p.harmful(newTrial(t)) })
	t.Run("harmless", func(t *testing.T) { p.harmless(newTrial(t)) })
}
