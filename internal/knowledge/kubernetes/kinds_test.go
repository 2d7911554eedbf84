package kubernetes_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/knowledge/kubernetes"
)

var (
	// served matches a type that has a generated client, with the markers before it.
	served      = regexp.MustCompile(`(?ms)^// \+genclient$(.*?)^type (\w+) struct`)
	subresource = regexp.MustCompile(`\+genclient:method=.*subresource=(\w+)`)
)

func TestTheTableAgreesWithTheAPITypes(t *testing.T) {
	list := exec.Command("go", "list", "-C", "../../../testdata/checks", "-f", "{{.Module.Dir}}", "k8s.io/api/core/v1")
	out, err := list.Output()
	require.NoError(t, err)
	files, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(out)), "*/v1/types*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range served.FindAllStringSubmatch(string(text), -1) {
			markers, name := match[1], match[2]
			folder := filepath.Base(filepath.Dir(filepath.Dir(file)))
			group, _, known := kubernetes.GroupOfPackage("k8s.io/api/" + folder + "/v1")
			require.True(t, known, folder)
			kind := kubernetes.Lookup(group, name)
			if !assert.NotNil(t, kind, "%s.%s", name, group) {
				continue
			}
			assert.Equal(t, strings.Contains(markers, "+genclient:nonNamespaced"), kind.ClusterScoped, name)
			for _, method := range subresource.FindAllStringSubmatch(markers, -1) {
				assert.Contains(t, kind.Subresources, method[1], name)
			}
		}
	}
}
