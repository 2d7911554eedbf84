package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Interruptible returns a context that ends when the user or the system asks opvet to stop. That ends the run
// in good order, and a second signal ends it at once, unless files are being changed.
func Interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, stop)
	return ctx
}

func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // nohup opvet
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// surviveSignals keeps them from ending the process until release is called. A closed terminal sends two.
func surviveSignals() (release func()) {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, stopSignals()...)
	return func() { signal.Stop(caught) }
}

// grace is how long interrupted work gets to stop the programs that it started.
const grace = 200 * time.Millisecond

// untilInterrupted leaves work behind once ctx ends, since a check does not look up from its computation.
func untilInterrupted[T any](ctx context.Context, work func() (*T, error)) (*T, error) {
	var result *T
	var err error
	done := make(chan struct{})
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				err = internalError(cause)
			}
			close(done)
		}()
		result, err = work()
	}()
	select {
	case <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(grace):
	}
	return nil, ctx.Err()
}

func internalError(cause any) error { return fmt.Errorf("internal error, please report it: %v", cause) }
