package integration

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"text/template"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	pageControllers = 40
	// markup stands in a line of source that the page shows.
	markup = `</code><img src=x onerror="document.title='run'"><script>document.title='run'</script>`
)

// layout is what testdata/browser/measure.html finds in the page, at one width.
type layout struct {
	Width, PageWidth                  int
	Rows, Columns, RowsInView         int
	SmallestText                      float64
	OverlappingHeadings, ClippedNames int
	NamesStay, HeadingsStay           bool
	OpenBefore, OpenAfterClick        int
	ClickedCardInView                 bool
	Fetching, Findings, Informers     int
	Permissions                       int
	Title, Text                       string
}

func TestMapPageInBrowser(t *testing.T) {
	s := largeOperator(t)
	for _, page := range measure(s, s.expect(0, project(t, "bin/opvet"), "map", "-format=html", "./cmd/large").stdout) {
		t.Run(fmt.Sprint(page.Width), func(t *testing.T) {
			assertReadable(t, page)
			assert.Equal(t, pageControllers, page.Rows)
			assert.Less(t, page.Columns, 10, "the kind that one controller alone uses takes no column")
			assert.Contains(t, page.Text, "Its writes wake")
			assert.Equal(t, pageControllers, page.Findings)
			assert.Greater(t, page.Informers, pageControllers)
			assert.Positive(t, page.Permissions)
			assert.Contains(t, page.Text, markup, "source stays text")
			assert.NotEqual(t, "run", page.Title)
		})
	}
}

// TestGivenPageInBrowser holds the page of any large operator to the same measures.
func TestGivenPageInBrowser(t *testing.T) {
	path := os.Getenv("OPVET_MAP_PAGE")
	if path == "" {
		t.Skip("set OPVET_MAP_PAGE to the absolute path of a page from opvet map -format=html")
	}
	for _, page := range measure(newShell(t), readFile(t, path)) {
		t.Run(fmt.Sprint(page.Width), func(t *testing.T) { assertReadable(t, page) })
	}
}

func assertReadable(t *testing.T, page layout) {
	t.Helper()
	assert.LessOrEqual(t, page.PageWidth, page.Width, "only the matrix scrolls sideways")
	assert.GreaterOrEqual(t, page.SmallestText, 12.0)
	assert.GreaterOrEqual(t, page.RowsInView, 10)
	assert.Zero(t, page.OverlappingHeadings)
	assert.Zero(t, page.ClippedNames)
	assert.True(t, page.NamesStay && page.HeadingsStay, "names and headings stay in view as the matrix scrolls")
	assert.Equal(t, []int{0, 1}, []int{page.OpenBefore, page.OpenAfterClick}, "a name opens its controller")
	assert.True(t, page.ClickedCardInView)
	assert.Zero(t, page.Fetching, "nothing is fetched or run")
}

// largeOperator adds to the fixture a binary whose controllers have a kind and a fault each, and all wake each other.
func largeOperator(t *testing.T) shell {
	t.Helper()
	type controller struct{ Kind string }
	var controllers []controller
	for i := range pageControllers {
		controllers = append(controllers, controller{fmt.Sprintf("DatabaseBackupPolicy%02d", i)})
	}
	var source strings.Builder
	main := template.Must(template.ParseFiles("testdata/browser/main.go.tmpl"))
	require.NoError(t, main.Execute(&source, map[string]any{"Controllers": controllers, "Markup": markup}))
	s := operator(t)
	s.write("cmd/large/main.go", source.String())
	return s
}

var measured = regexp.MustCompile(`(?s)<pre id="result">(.+?)</pre>`)

// measure opens the page at a laptop's width and at a phone's.
func measure(s shell, page string) (layouts []layout) {
	s.t.Helper()
	s.write("map.html", page)
	s.write("measure.html", readFile(s.t, "testdata/browser/measure.html"))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--disable-component-update",
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir=" + s.t.TempDir(), "--allow-file-access-from-files", "--virtual-time-budget=10000", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	o := s.expect(0, "chromium", append(args, "file://"+filepath.Join(s.dir, "measure.html"))...)
	match := measured.FindStringSubmatch(o.stdout)
	require.NotNil(s.t, match, "%s", o)
	require.NoError(s.t, json.Unmarshal([]byte(html.UnescapeString(match[1])), &layouts), "%s", match[1])
	require.Len(s.t, layouts, 2)
	return layouts
}
