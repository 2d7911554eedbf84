package analyzers_test

import (
	"fmt"
	"strings"
)

// extremes are correct operators in which the proof of it lies beyond any sensible step budget.
// Each declares three functions, which extremeOperator would be wrong without:
// Reload_ reads the Widget again, Watch_ watches Gadgets and Later_ asks for a requeue.
var extremes = []struct {
	name string
	wrap func(name, params, args, results, body string) string
}{
	{"recursion", func(name, params, args, results, body string) string {
		return fmt.Sprintf("func %[1]s_(%[2]s) %[4]s {\nif time.Now().Unix()%%2 == 0 {\nreturn %[1]s_(%[3]s)\n}\n%[5]s\n}\n",
			name, params, args, results, body)
	}},
	{"mutual_recursion", func(name, params, args, results, body string) string {
		return fmt.Sprintf(`
			func %[1]s_(%[2]s) %[4]s {
				var descend func(depth int) %[4]s
				descend = func(depth int) %[4]s {
					if depth < 1000000 {
						return descend(depth + 1)
					}
					return %[1]sOther(%[3]s)
				}
				return descend(0)
			}

			func %[1]sOther(%[2]s) %[4]s {
				if time.Now().Unix()%%2 == 0 {
					return %[1]s_(%[3]s)
				}
				%[5]s
			}
		`, name, params, args, results, body)
	}},
	{"huge_function", func(name, params, _, results, body string) string {
		// The branches are independent, so there are 2^1500 paths.
		branches := repeat(1500, "if time.Now().Unix()%%%[2]d == 0 {\nsum += %[1]d\n}\n")
		return fmt.Sprintf("func %s_(%s) %s {\nsum := 0\n%slog.Print(sum)\n%s\n}\n", name, params, results, branches, body)
	}},
	{"deep_chain", func(name, params, args, results, body string) string {
		return chain(name, params, args, results, body, 2000, "return %s")
	}},
	{"forking_chain", func(name, params, args, results, body string) string {
		return chain(name, params, args, results, body, 60, "if time.Now().Unix()%%2 == 0 {\nreturn %[1]s\n}\nreturn %[1]s")
	}},
}

// repeat formats each number below n, and its successor.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// chain puts body at the end of a chain of functions, each of which is link with a call of the next.
func chain(name, params, args, results, body string, length int, link string) string {
	var text strings.Builder
	current := name + "_"
	for i := range length {
		next := fmt.Sprintf("%sLink%d", name, i)
		fmt.Fprintf(&text, "func %s(%s) %s {\n%s\n}\n", current, params, results, fmt.Sprintf(link, next+"("+args+")"))
		current = next
	}
	fmt.Fprintf(&text, "func %s(%s) %s {\n%s\n}\n", current, params, results, body)
	return text.String()
}

// extremeOperator has one plain fault, in Bystander, which running out of steps elsewhere must not hide.
func extremeOperator(wrap func(name, params, args, results, body string) string) string {
	return wrap("Reload", withWidget, "ctx_, c_, widget_", "error", "return c_.Get(ctx_, client.ObjectKeyFromObject(widget_), widget_)") +
		wrap("Watch", "b_ *builder.Builder", "b_", "*builder.Builder", "return b_.Watches(&appv1.Gadget{}, &handler.EnqueueRequestForObject{})") +
		wrap("Later", "", "", result, "return ctrl.Result{RequeueAfter: time.Minute}, nil") +
		reconciler("Watch_("+forWidgets+")", `widget_ := &appv1.Widget{}
			if err_ := c_.Get(ctx_, key_, widget_); err_ != nil {
				return ctrl.Result{}, client.IgnoreNotFound(err_)
			}
			if err_ := c_.Get(ctx_, key_, &appv1.Gadget{}); err_ != nil {
				return ctrl.Result{}, client.IgnoreNotFound(err_)
			}
			if err_ := c_.Get(ctx_, key_, &appv1.Note{}); apierrors.IsNotFound(err_) {
				return Later_()
			} else if err_ != nil {
				return ctrl.Result{}, err_
			}
			return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
				if err_ := Reload_(ctx_, c_, widget_); err_ != nil {
					return err_
				}
				widget_.Status.Phase = "Running"
				return c_.Status().Update(ctx_, widget_)
			})`) + `
		type Bystander struct{ client.Client }

		func (b Bystander) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
			return ctrl.Result{}, wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
				err := b.Get(ctx, req.NamespacedName, &appv1.Gadget{})
				return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
			})
		}` +
		binary("", "", "errors.Join(Setup_(mgr_), ctrl.NewControllerManagedBy(mgr_).For(&appv1.Gadget{}).Complete(Bystander{mgr_.GetClient()}))")
}
