package requests

import (
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
)

// Source is what answers a read.
type Source string

// The sources.
const (
	Cached        Source = "cached"
	Live          Source = "live"
	UnknownSource Source = "unknown"
)

// Agreed returns the source that all the items have.
func Agreed[T any](items []T, source func(T) Source) Source {
	common := UnknownSource
	for i, item := range items {
		if next := source(item); i == 0 {
			common = next
		} else if next != common {
			return UnknownSource
		}
	}
	return common
}

// ClientSource says whether the client of a request reads from a cache, whatever the kind.
func (m *Model) ClientSource(request flow.Ref) Source {
	switch request.Library().Style {
	case library.Clientset:
		return Live
	case library.Lister:
		return Cached
	}
	return Agreed(m.Clients(request), m.SourceOf)
}

// SourceOf says what answers the reads of one of the Clients.
func (m *Model) SourceOf(client flow.Origin) Source {
	switch client.Role() {
	case library.CachedClient, library.ManagerCache, library.NewCache:
		return Cached
	case library.LiveReader:
		return Live
	case library.NewClient:
		if len(m.Origins(client.Subject().Whole().Through(library.CacheReader))) == 0 {
			return Live
		}
	}
	return UnknownSource
}
