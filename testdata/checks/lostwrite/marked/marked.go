// Package marked writes a kind whose group is known from a marker alone.
package marked

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	ticketv1 "example.com/fixtures/lostwrite/marked/v1"
)

// Quiet: the CRD has no status subresource, so Update saves the status.
func Finish(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ticket := &ticketv1.Ticket{}
	if err := c.Get(ctx, key, ticket); err != nil {
		return err
	}
	ticket.Status.Done = true
	return c.Update(ctx, ticket)
}
