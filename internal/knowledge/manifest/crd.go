package manifest

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/support/cache"
)

// CRD is a CustomResourceDefinition.
type CRD struct {
	Place               Place
	Group, Kind, Plural string
	// Scope is "Namespaced" or "Cluster"; empty if a template decides it.
	Scope    string
	Versions []Version
}

// Version is one version of a CRD.
type Version struct {
	Name    string
	Storage bool
	// Status and Scale say which subresources it has.
	Status, Scale bool
	// Schema is nil if there is none.
	Schema *Schema
}

// Version returns the version of that name, or the stored one for "". It is nil if there is none.
func (c *CRD) Version(name string) *Version {
	for i, version := range c.Versions {
		if version.Name == name || name == "" && version.Storage {
			return &c.Versions[i]
		}
	}
	return nil
}

// CRD returns the definition of a kind, or nil. Of several copies, the most current that has the version counts.
func (m *Module) CRD(group, version, kind string) *CRD {
	var found []document
	for _, d := range m.documents() {
		if d.HasCRD && d.mayName(kind) {
			found = append(found, d)
		}
	}
	slices.SortStableFunc(found, func(a, b document) int { return byCurrency(a.File, b.File) })
	for _, d := range found {
		for _, crd := range m.crdsIn(d) {
			if crd.Group == group && crd.Kind == kind && crd.Version(version) != nil {
				return crd
			}
		}
	}
	return nil
}

// byCurrency puts first the folder that controller-gen writes to, and last the copies kept for tests and past releases.
func byCurrency(a, b string) int {
	rank := func(file string) int {
		switch {
		case isForTests(file):
			return 3
		case release.MatchString(file):
			return 2
		case strings.Contains("/"+file, "/config/"):
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")))
}

func (m *Module) crdsIn(d document) []*CRD {
	read, _ := m.crds.LoadOrStore(d.Digest, sync.OnceValue(func() []*CRD {
		return cached(m.cache, cache.NewHash().Text("CRDs").Key(d.Digest).Sum(), func() []*CRD { return m.readCRDs(d) })
	}))
	return read.(func() []*CRD)()
}

// readCRDs leaves out what it cannot read, so that nothing is known of those kinds.
func (m *Module) readCRDs(d document) (crds []*CRD) {
	text, err := m.text(d)
	if err != nil {
		return nil
	}
	roots, _, _ := parse(text)
	for _, root := range roots {
		for _, object := range objects(root) {
			var written writtenCRD
			if object.Decode(&written) == nil && written.Kind == crdKind && !IsTemplated(written.Spec.Names.Plural) {
				crds = append(crds, written.at(d.place(object)))
			}
		}
	}
	return crds
}

type (
	writtenCRD struct {
		Kind string
		Spec struct {
			Group, Scope string
			Names        struct{ Kind, Plural string }
			Versions     []writtenVersion
			// In apiextensions.k8s.io/v1beta1 these hold for all versions.
			Version      string
			Subresources map[string]yaml.Node
			Validation   writtenValidation
		}
	}
	writtenVersion struct {
		Name         string
		Storage      bool
		Subresources map[string]yaml.Node
		Schema       writtenValidation
	}
	writtenValidation struct {
		Root *writtenSchema `yaml:"openAPIV3Schema"`
	}
)

func (w writtenCRD) at(place Place) *CRD {
	spec := w.Spec
	crd := &CRD{Place: place, Group: spec.Group, Kind: spec.Names.Kind, Plural: spec.Names.Plural}
	if !IsTemplated(spec.Scope) {
		crd.Scope = cmp.Or(spec.Scope, "Namespaced")
	}
	if len(spec.Versions) == 0 && spec.Version != "" {
		spec.Versions = []writtenVersion{{Name: spec.Version, Storage: true}}
	}
	for _, version := range spec.Versions {
		has := func(name string) bool {
			return version.Subresources[name].Kind != 0 || spec.Subresources[name].Kind != 0
		}
		crd.Versions = append(crd.Versions, Version{
			Name: version.Name, Storage: version.Storage, Status: has("status"), Scale: has("scale"),
			Schema: cmp.Or(version.Schema.Root, spec.Validation.Root).schema(),
		})
	}
	return crd
}
