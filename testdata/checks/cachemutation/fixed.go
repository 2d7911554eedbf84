package cachemutation

import (
	appv1 "example.com/fixtures/api/v1"
	applisters "example.com/fixtures/generated/listers/apps/v1"
)

// Pause needs only a DeepCopy.
func Pause(widgets applisters.WidgetNamespaceLister, name string) (*appv1.Widget, error) {
	w, err := widgets.Get(name)
	if err != nil {
		return nil, err
	}
	w.Spec.Paused = true // want "Widget"
	return w, nil
}
