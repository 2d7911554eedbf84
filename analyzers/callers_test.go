package analyzers_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
)

const manyCallers = 200

const sharedHelpers = `
	func Load(ctx_ context.Context, c_ client.Client, key_ client.ObjectKey, object_ client.Object) error {
		return c_.Get(ctx_, key_, object_)
	}

	func Save(ctx_ context.Context, c_ client.Client, object_ client.Object) error { return c_.Update(ctx_, object_) }

	func Persist(attempt_ func() error) error { return retry.RetryOnConflict(retry.DefaultRetry, attempt_) }
`

// A step sees ctx_, c_ and key_. The sound one calls each of the shared helpers.
const soundStep = `return Persist(func() error {
		widget_ := &appv1.Widget{}
		if err_ := Load(ctx_, c_, key_, widget_); err_ != nil {
			return err_
		}
		widget_.Spec.Paused = false
		return Save(ctx_, c_, widget_)
	})`

const loadWidget = `widget_ := &appv1.Widget{}
	if err_ := Load(ctx_, c_, key_, widget_); err_ != nil {
		return err_
	}
`

var faultySteps = map[string]string{
	"retryreuse": loadWidget + `return Persist(func() error {
		widget_.Spec.Paused = true
		return Save(ctx_, c_, widget_)
	})`,
	"notfoundrequeue": loadWidget + `if err_ := Load(ctx_, c_, client.ObjectKeyFromObject(widget_), &appv1.Gadget{}); err_ != nil {
		return client.IgnoreNotFound(err_)
	}
	widget_.Spec.Paused = true
	return Save(ctx_, c_, widget_)`,
	"lostwrite": loadWidget + `widget_.Status.Phase = "Running"
	return Save(ctx_, c_, widget_)`,
	"nilmap": loadWidget + `widget_.Annotations["seen"] = "true"
	return Save(ctx_, c_, widget_)`,
}

// stepsOperator runs steps that share their helpers. The last of them is the given one.
func stepsOperator(callers int, last string) string {
	var steps, calls strings.Builder
	for i := range callers {
		fmt.Fprintf(&steps, "func Step%d(%s) error {\n%s\n}\n", i, withKey, choose(i == callers-1, last, soundStep))
		fmt.Fprintf(&calls, "if err_ := Step%d(ctx_, c_, key_); err_ != nil {\nreturn ctrl.Result{}, err_\n}\n", i)
	}
	return sharedHelpers + steps.String() + reconciler(forWidgets, calls.String()+"return ctrl.Result{}, nil") + binary("", "", "Setup_(mgr_)")
}

func TestCallersOfAHelperChangeNoVerdict(t *testing.T) {
	t.Parallel()
	root := emptyFixtureModule(t)
	for name, step := range faultySteps {
		for _, callers := range []int{2, manyCallers} {
			source := func(*program) string { return stepsOperator(callers, step) }
			generate(t, root, path.Join(name, fmt.Sprint("callers", callers)), 0, rand.New(rand.NewPCG(*seed, 0)), source)
		}
	}
	found := map[string][]string{}
	for _, f := range analyse(t, driver.Request{Dir: root, Checks: analyzers.Checks()}) {
		found[path.Dir(f.file)] = append(found[path.Dir(f.file)], f.Check)
	}
	for name := range faultySteps {
		assert.Equal(t, []string{name}, found[name+"/callers2"])
		assert.Equal(t, []string{name}, found[fmt.Sprint(name, "/callers", manyCallers)], "with %d callers", manyCallers)
	}
}
