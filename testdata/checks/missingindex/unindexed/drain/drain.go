// Package drain lists with whichever client it is given.
package drain

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Drainer finds the Pods of a node.
type Drainer struct{ reader client.Reader }

func New(reader client.Reader) *Drainer {
	return &Drainer{reader: reader}
}

// Pods has the selector in ListOptions.
func (d *Drainer) Pods(ctx context.Context, node string) ([]corev1.Pod, error) {
	var pods corev1.PodList
	options := &client.ListOptions{FieldSelector: fields.SelectorFromSet(fields.Set{"spec.nodeName": node})}
	err := d.reader.List(ctx, &pods, options) // want "Pod"
	return pods.Items, err
}
