package requests_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/load"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
)

// The folder's name keeps it out of "./...", and so out of the checks' tests.
const fixture = "../../../testdata/checks/_requests"

var (
	expectation = regexp.MustCompile(`// ((?:asks|unresolved|hands over) .*)`)
	recipient   = regexp.MustCompile(`to (a function value|[^,]*)`)
)

func TestRequestsAreAsTheirCommentsSay(t *testing.T) {
	loaded, err := load.Load(t.Context(), load.Config{Dir: fixture, Patterns: []string{"."}})
	require.NoError(t, err)
	require.Empty(t, loaded.Problems)
	o := operator.New(program.New(loaded.Requested()[0].Summary(), loaded.Lookup))

	found := map[string]string{}
	note := func(at code.Step, text string) { found[fmt.Sprintf("%s:%d", at.Pos().File, at.Pos().Line)] = text }
	all := code.Requests(o.Controllers.Whole())
	for _, place := range o.Requests.Places(all) {
		if place.Unresolved != "" {
			note(place.At, "unresolved "+strings.Fields(place.Unresolved)[1])
			continue
		}
		var inAnyContext kinds.Set
		for request := range all {
			if request.Site() == place.At.Site() {
				inAnyContext.Merge(o.Requests.KindsOf(request))
			}
		}
		note(place.At, describe(o.Requests.Accesses(place.At), inAnyContext))
	}
	for _, at := range o.Requests.HandOvers() {
		note(at, "hands over "+recipient.FindString(requests.WhyUnread(at)))
	}

	for place, want := range expectations(t) {
		assert.Equal(t, want, found[place], place)
		delete(found, place)
	}
	assert.Empty(t, found)
}

// describe writes "verb/subresource", with a "?" if that is not certain, and then the kinds.
func describe(accesses []requests.Access, set kinds.Set) string {
	var words, names []string
	for _, access := range accesses {
		word := strings.TrimSuffix(access.Verb+"/"+access.Subresource, "/")
		if !access.Certain {
			word += "?"
		}
		words = append(words, word)
	}
	for _, kind := range set.List {
		names = append(names, kind.String())
	}
	slices.Sort(names)
	return "asks " + strings.Join(append(words, slices.Compact(names)...), " ")
}

func expectations(t *testing.T) map[string]string {
	files, err := filepath.Glob(fixture + "/*.go")
	require.NoError(t, err)
	wants := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for i, line := range strings.Split(string(text), "\n") {
			if match := expectation.FindStringSubmatch(line); match != nil {
				wants[fmt.Sprintf("%s:%d", filepath.Base(file), i+1)] = strings.TrimSpace(match[1])
			}
		}
	}
	require.NotEmpty(t, wants)
	return wants
}
