package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The values are those that github/codeql-action gives.
func TestLineHashesAreGitHubs(t *testing.T) {
	assert.Equal(t, []string{"c129715d7a2bc9a3:1"}, lineHashes(""))
	want := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}
	assert.Equal(t, want, lineHashes("a\nb\nc\nd"))
	assert.Equal(t, want, lineHashes("\ta \r\nb\r\n c\r\nd"))

	repeated := lineHashes(strings.Repeat("return ctrl.Result{}, nil\n", 9))
	assert.Equal(t, strings.TrimSuffix(repeated[0], "1")+"2", repeated[1])
}
