package mapview_test

import (
	"html"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/mapview"
	"github.com/opvet/opvet/internal/surface/opmap"
	"github.com/opvet/opvet/internal/surface/report"
)

var tags = regexp.MustCompile(`(?s)<style>.*?</style>|<[^>]*>`)

// pageText returns the page as a browser reads it, with one space between words.
func pageText(t *testing.T, picture *mapview.Map, linted mapview.Linted) (text, source string) {
	t.Helper()
	var page strings.Builder
	require.NoError(t, picture.HTML(&page, linted))
	words := strings.Fields(html.UnescapeString(tags.ReplaceAllString(page.String(), " ")))
	return strings.Join(words, " "), page.String()
}

func TestPage(t *testing.T) {
	const line = `r.Get(ctx, "</code><script>alert(1)</script>")`
	text, source := pageText(t, mapview.New([]opmap.Unit{shop}, locator), mapview.Linted{
		Findings:  []report.Finding{{Check: "lostwrite", Message: "<b>lost</b>", Location: locator.Locate(at(3))}},
		Undecided: []report.Step{{Message: "a guess", Location: locator.Locate(at(4))}},
		Permissions: &audit.Report{
			Missing: []audit.Row{{Binary: shop.Package, Resource: "secrets", Verb: "list", Location: locator.Locate(at(5))}},
			Unused:  []audit.Row{{Binary: "example.com/m/other", Resource: "nodes", Verb: "get"}},
		},
		ReadFile: func(string) ([]byte, error) { return []byte(strings.Repeat("\t"+line+"\n", 99)), nil },
	})
	for _, want := range []string{
		"own write Order update; if GenerationChanged",
		"Its writes wake wakes controller.Invoices update, update status Order",
		"informer Secret all namespaces; by label app; started by a read",
		"Permissions 1 missing missing secrets list " + line + " controller/widget.go:5:2",
		"lostwrite <b>lost</b> " + line,
		"unresolved a guess " + line,
	} {
		assert.Contains(t, text, want)
	}
	assert.NotContains(t, text, "nodes", "that grant is another binary's")
	assert.NotContains(t, source, "<script")
}

func TestPageOfIncompleteRun(t *testing.T) {
	text, _ := pageText(t, mapview.New([]opmap.Unit{shop}, locator), mapview.Linted{
		Problems: []string{"example.com/m/broken: no such import"},
		ReadFile: func(string) ([]byte, error) { return nil, fs.ErrNotExist },
	})
	assert.Contains(t, text, "Not analysed: example.com/m/broken: no such import")
	assert.Contains(t, text, "for Order if GenerationChanged controller/widget.go:21:2")
	assert.NotContains(t, text, "Permissions")
}
