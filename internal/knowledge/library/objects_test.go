package library

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	apiMeta        = "k8s.io/apimachinery/pkg/api/meta."
	ctrl           = runtimeRoot + "."
	controllerutil = runtimeRoot + "/pkg/controller/controllerutil."
)

func TestWhichObjectHelpersMutate(t *testing.T) {
	for name, arg := range map[string]int{
		controllerutil + "AddFinalizer":           0,
		controllerutil + "SetControllerReference": 1,
		ctrl + "SetControllerReference":           1,
		apiMeta + "SetStatusCondition":            0,
		unstructured + "SetNestedField":           0,
		"maps.Copy":                               0,
		"sort.Slice":                              0,
	} {
		assert.True(t, Lookup(name).Mutates(), name)
		assert.Equal(t, arg, Lookup(name).Arg, name)
	}
	for _, name := range []string{controllerutil + "ContainsFinalizer", apiMeta + "FindStatusCondition", client + "MergeFrom", "maps.Clone"} {
		assert.NotEqual(t, None, Lookup(name).Role, name)
		assert.False(t, Lookup(name).Mutates(), name)
	}
}

func TestKeepsSeconds(t *testing.T) {
	assert.True(t, KeepsSeconds("time.Time.UTC", ""))
	assert.True(t, KeepsSeconds("time.Time.Format", "2006-01-02T15:04:05Z07:00"))
	assert.False(t, KeepsSeconds("time.Time.Format", "2006-01-02"))
	assert.False(t, KeepsSeconds("time.Time.Truncate", ""))
}

func TestMakesOwnStore(t *testing.T) {
	assert.True(t, MakesOwnStore(toolsCache+"NewIndexer"))
	assert.False(t, MakesOwnStore(toolsCache+"NewIndexerInformer"))
}

func BenchmarkReadBuiltIn(b *testing.B) {
	for b.Loop() {
		models, err := readBuiltIn()
		if err != nil {
			b.Fatal(err)
		}
		newTable(models)
	}
}
