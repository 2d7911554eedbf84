// Package shared wraps an informer factory, and waits on a context of its own.
package shared

import (
	"context"
	"time"

	"k8s.io/client-go/informers"
)

// Informers run until Stop.
type Informers struct {
	factory informers.SharedInformerFactory
	life    context.Context
	Stop    context.CancelFunc
}

// Start starts the factory's informers.
func Start(factory informers.SharedInformerFactory) *Informers {
	life, stop := context.WithCancel(context.Background())
	factory.Start(life.Done())
	return &Informers{factory, life, stop}
}

// Await has no deadline.
func (i *Informers) Await() { i.factory.WaitForCacheSync(i.life.Done()) }

// AwaitFor has one.
func (i *Informers) AwaitFor(limit time.Duration) {
	ctx, cancel := context.WithTimeout(i.life, limit)
	defer cancel()
	i.factory.WaitForCacheSync(ctx.Done())
}
