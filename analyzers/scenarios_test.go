package analyzers_test

// A scenario gives the source of a small operator, with one check's fault or without it.
type scenario func(p *program, faulty bool) string

var scenarios = []struct {
	check  string
	source scenario
}{
	{"retryreuse", retriedWrite},
	{"notfoundrequeue", awaitedGadget},
	{"statuspredicate", phaseFilter},
	{"optionalkind", cacheEntry},
	{"stalediscovery", storedAnswer},
	{"partialdiscovery", failedProbe},
	{"unboundedwait", polledDeletion},
}

const (
	withClient    = "ctx_ context.Context, c_ client.Client"
	withKey       = withClient + ", key_ client.ObjectKey"
	withWidget    = withClient + ", widget_ *appv1.Widget"
	withDiscovery = "dc_ discovery.DiscoveryInterface"
	result        = "(ctrl.Result, error)"

	forWidgets = "ctrl.NewControllerManagedBy(mgr_).For(&appv1.Widget{})"
	askServer  = `dc_.ServerResourcesForGroupVersion("monitoring.coreos.com/v1")`
	markReady  = `widget_.Status.Phase = "Running"
		return ctrl.Result{}, c_.Status().Update(ctx_, widget_)`
)

func choose(faulty bool, wrong, right string) string {
	if faulty {
		return wrong
	}
	return right
}

// reconciler declares a controller, whose body sees ctx_, c_ and key_.
func reconciler(builder, body string) string {
	return `
		type Reconciler_ struct{ Client_ client.Client }

		func Setup_(mgr_ ctrl.Manager) error {
			return ` + builder + `.Complete(&Reconciler_{mgr_.GetClient()})
		}

		func (r_ *Reconciler_) Reconcile(ctx_ context.Context, req_ ctrl.Request) (ctrl.Result, error) {
			c_, key_ := r_.Client_, req_.NamespacedName
			` + body + "\n}\n"
}

// binary declares a main function that starts a manager.
func binary(before, options, after string) string {
	return `
		func main() {
			config_ := ctrl.GetConfigOrDie()
			` + before + `
			mgr_, err_ := ctrl.NewManager(config_, ctrl.Options{Scheme: kinds.Scheme, ` + options + `})
			if err_ != nil {
				log.Fatal(err_)
			}
			if err_ := ` + after + `; err_ != nil {
				log.Fatal(err_)
			}
			log.Fatal(mgr_.Start(ctrl.SetupSignalHandler()))
		}
	`
}

func (p *program) withPrimary(rest string) string {
	return p.tail(withKey, result, "widget_ := &appv1.Widget{}\n"+
		"err_ := "+p.value(withKey+", widget_ *appv1.Widget", "error", "c_.Get(ctx_, key_, widget_)")+"\n"+
		p.branch("err_ != nil", "return ctrl.Result{}, client.IgnoreNotFound(err_)", p.tail(withWidget, result, rest)))
}

// probe is the body of a function that returns whether monitoring is served, and an error.
func (p *program) probe(onFailure string) string {
	return p.tail(withDiscovery, "(bool, error)", "_, err_ := "+askServer+"\n"+
		p.branch("err_ == nil", "return true, nil",
			p.branch(p.value("err_ error", "bool", "apierrors.IsNotFound(err_)"), "return false, nil", onFailure)))
}

func retriedWrite(p *program, faulty bool) string {
	// Both forms read on every attempt; the faulty one writes the other object.
	written := choose(faulty, "widget_", "latest_")
	write := written + ".Spec.Paused = true\nreturn " +
		p.value(withClient+", "+written+" *appv1.Widget", "error", "c_.Update(ctx_, "+written+")")
	attempt := p.tail(withWidget, "error", "latest_ := &appv1.Widget{}\n"+
		"err_ := "+p.value(withWidget+", latest_ *appv1.Widget", "error", "c_.Get(ctx_, client.ObjectKeyFromObject(widget_), latest_)")+"\n"+
		p.branch("err_ != nil", "return err_", write))
	return reconciler(forWidgets, p.withPrimary("return ctrl.Result{}, "+
		p.value(withWidget, "error", "retry.RetryOnConflict(retry.DefaultRetry, func() error {\n"+attempt+"\n})")))
}

func awaitedGadget(p *program, faulty bool) string {
	builder, missing := forWidgets, "ctrl.Result{}"
	switch {
	case faulty:
	case p.random.IntN(2) == 0:
		missing = "ctrl.Result{RequeueAfter: time.Minute}"
	default:
		builder += ".Watches(&appv1.Gadget{}, &handler.EnqueueRequestForObject{})"
	}
	read := p.value(withWidget, "error", "c_.Get(ctx_, client.ObjectKeyFromObject(widget_), &appv1.Gadget{})")
	return reconciler(p.value("mgr_ ctrl.Manager", "*builder.Builder", builder), p.withPrimary("missing_ := "+read+"\n"+
		p.branch(p.value("missing_ error", "bool", "apierrors.IsNotFound(missing_)"), p.tail("", result, "return "+missing+", nil"),
			p.branch("missing_ != nil", "return ctrl.Result{}, missing_", p.tail(withWidget, result, markReady)))))
}

func phaseFilter(p *program, faulty bool) string {
	test := p.value("widget_ *appv1.Widget", "bool", choose(faulty, `widget_.Status.Phase == "Running"`, `widget_.Status.Phase != "Finished"`))
	body := p.tail("e_ event.UpdateEvent", "bool", "widget_, ok_ := e_.ObjectNew.(*appv1.Widget)\n"+
		p.branch("ok_", p.branch(test, "return true", "return false"), "return false"))
	filter := p.value("", "predicate.Predicate", "predicate.Funcs{UpdateFunc: func(e_ event.UpdateEvent) bool {\n"+body+"\n}}")
	return reconciler(
		p.value("mgr_ ctrl.Manager", "*builder.Builder", forWidgets+".WithEventFilter(predicate.Or(predicate.GenerationChangedPredicate{}, "+filter+"))"),
		p.withPrimary(p.tail(withWidget, result, markReady)))
}

func cacheEntry(p *program, faulty bool) string {
	const entries = "map[client.Object]cache.ByObject"
	monitors := p.value("", entries, entries+"{&monitoringv1.ServiceMonitor{}: {}}")
	if faulty {
		monitors = "return " + monitors
	} else {
		monitors = p.branch("served_", "return "+monitors, "return nil")
	}
	return "func Probe_(" + withDiscovery + ") (bool, error) {\n" + p.probe("return false, err_") + "\n}\n" +
		"func Entries_(served_ bool) " + entries + " {\n" + p.tail("served_ bool", entries, monitors) + "\n}\n" +
		reconciler(forWidgets, p.withPrimary(markReady)) +
		binary(`served_, err_ := Probe_(discovery.NewDiscoveryClientForConfigOrDie(config_))
			if err_ != nil {
				log.Fatal(err_)
			}`, "Cache: cache.Options{ByObject: Entries_(served_)}", "Setup_(mgr_)")
}

func storedAnswer(p *program, faulty bool) string {
	const ask = `served_, err_ := Probe_(dc_)
		if err_ != nil {
			log.Fatal(err_)
		}
	`
	const create = `monitor_ := &monitoringv1.ServiceMonitor{}
		monitor_.Namespace, monitor_.Name = key_.Namespace, key_.Name
		return ctrl.Result{}, client.IgnoreAlreadyExists(c_.Create(ctx_, monitor_))`
	body := p.tail(withKey+", served_ bool", result, p.branch("served_", p.tail(withKey, result, create), "return ctrl.Result{}, nil"))
	return "func Probe_(" + withDiscovery + ") (bool, error) {\n" + p.probe("return false, err_") + "\n}\n" +
		binary("dc_ := discovery.NewDiscoveryClientForConfigOrDie(config_)\n"+choose(faulty, ask, ""), "",
			forWidgets+`.Complete(reconcile.Func(func(ctx_ context.Context, req_ ctrl.Request) (ctrl.Result, error) {
				c_, key_ := mgr_.GetClient(), req_.NamespacedName
			`+choose(faulty, "", ask)+body+"\n}))")
}

func failedProbe(p *program, faulty bool) string {
	return "func Probe_(" + withDiscovery + ") (bool, error) {\n" +
		p.probe(choose(faulty, "log.Print(err_)\nreturn false, nil", "return false, err_")) + "\n}\n"
}

func polledDeletion(p *program, faulty bool) string {
	gone := p.tail(withKey, "(bool, error)", "err_ := c_.Get(ctx_, key_, &appv1.Gadget{})\n"+
		p.branch("apierrors.IsNotFound(err_)", "return true, nil", "return false, err_"))
	poll := p.value(withKey, "error",
		"wait.PollUntilContextCancel(ctx_, time.Second, true, func(ctx_ context.Context) (bool, error) {\n"+gone+"\n})")
	derive := p.value("parent_ context.Context", "(context.Context, context.CancelFunc)",
		choose(faulty, "context.WithCancel(parent_)", "context.WithTimeout(parent_, time.Minute)"))
	return reconciler(forWidgets, p.tail(withKey, result, p.branch(`key_.Namespace == "kube-system"`, "return ctrl.Result{}, nil",
		"parent_ := ctx_\nctx_, cancel_ := "+derive+"\ndefer cancel_()\nreturn ctrl.Result{}, "+poll)))
}
