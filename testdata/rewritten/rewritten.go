// Package rewritten holds what the rewritten fixtures call. The tests copy it into their module.
package rewritten

import (
	"context"
	"iter"
	"log"
	"os"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	Verbose = os.Getenv("VERBOSE") != ""
	Level   = len(os.Getenv("LEVEL"))
)

func Trace(message string) {
	if Verbose {
		log.Print(message)
	}
}

func Once() iter.Seq[string] { return strings.SplitSeq("once", ",") }

func Collected[T any](value T) T {
	var all []T
	all = append(all, value)
	return all[0]
}

type delegating struct {
	client.Client
}

func Delegate(inner client.Client) client.Client { return &delegating{inner} }

func (d *delegating) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	return d.Client.Get(ctx, key, object, options...)
}

func (d *delegating) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return d.Client.List(ctx, list, options...)
}

func (d *delegating) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	return d.Client.Create(ctx, object, options...)
}

func (d *delegating) Update(ctx context.Context, object client.Object, options ...client.UpdateOption) error {
	log.Print("updating ", object.GetName())
	return d.Client.Update(ctx, object, options...)
}

func (d *delegating) Patch(ctx context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	return d.Client.Patch(ctx, object, patch, options...)
}

func (d *delegating) Status() client.SubResourceWriter { return d.Client.Status() }
