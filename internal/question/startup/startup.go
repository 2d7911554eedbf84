// Package startup answers what a binary sets up for its requests: permissions, schemes, indexes and the cache.
package startup

import (
	"iter"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/question"
)

// Questions are about one binary.
type Questions struct{ *operator.Operator }

// About returns the questions about an operator.
func About(o *operator.Operator) Questions { return Questions{o} }

// IsCached asks whether a cache answers a read of a kind.
func (q Questions) IsCached(read code.Step, kind kinds.Kind) question.Answer {
	source := q.Managers.ReadSource(read, kind)
	if source == requests.UnknownSource {
		return question.Unknown(read, "it is not known whether the cache answers this read")
	}
	return question.Whether(source == requests.Cached)
}

// IsIndexed asks whether the binary has an index for a kind and a key.
func (q Questions) IsIndexed(kind kinds.Kind, key string) question.Answer {
	answer := question.No
	for _, index := range q.Usage.Indexes() {
		switch {
		case !index.Serves(kind, key):
		case index.IsResolved():
			return question.Yes(index.At)
		default:
			answer = question.Unknown(index.At, "the kind or the key of this index is not known")
		}
	}
	if call := q.Usage.IndexedElsewhere(kind); call.Valid() && answer.IsNo() {
		return question.Unknown(call, "code that is not followed may add an index")
	}
	return answer
}

// LacksType asks whether the scheme of a use lacks the Go type of its kind, and returns that scheme.
func (q Questions) LacksType(use usage.Use) (*usage.Scheme, question.Answer) {
	scheme, unknown := q.Usage.SchemeLacking(use)
	if unknown.Valid() {
		return nil, question.Unknown(unknown, "code that is not followed may add to a scheme")
	}
	return scheme, question.Whether(scheme != nil)
}

// IsWatched asks whether the binary starts an informer for a kind on purpose.
func (q Questions) IsWatched(kind kinds.Kind) question.Answer {
	switch at, certain := q.Usage.Watcher(kind); {
	case certain:
		return question.Yes(at)
	case at.Valid():
		return question.Unknown(at, "the kind of this watch is not known")
	}
	return question.No
}

// RequestsIn lists the calls in some trees that read or write an object, each with its tree.
func (q Questions) RequestsIn(trees []*code.Tree) iter.Seq2[code.Step, *code.Tree] {
	return code.Sites(trees, library.Request, library.CreateOrUpdate)
}
