package main

import (
	"testing"
	"time"
)

func keepFresh(t *testing.T, r *Reconciler) {
	for range time.Tick(time.Second) {
		if err := r.refresh(); err != nil {
			t.Error(err)
		}
	}
}
