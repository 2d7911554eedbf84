package manifest

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Schema is what a CRD says of one field. Its methods accept nil, which is a field that is not described.
type Schema struct {
	// Name is the field's name in JSON.
	Name string
	// Required is set if its parent must have it.
	Required bool
	// HasDefault is set if the server fills it in wherever its parent is present.
	HasDefault bool
	// Nullable is set if null is stored as it is, in spite of the two above.
	Nullable bool
	// Rules are the CEL expressions that validate it.
	Rules []string
	// Fields are sorted by name.
	Fields []*Schema
	// Elem describes the items of a list, or the values of a map.
	Elem *Schema
}

// Field follows the names of fields, through lists and maps. Case is ignored, so a Go name serves
// unless its JSON tag differs in more than that.
func (s *Schema) Field(names ...string) *Schema {
	if s == nil || len(names) == 0 {
		return s
	}
	for _, field := range s.Fields {
		if strings.EqualFold(field.Name, names[0]) {
			return field.Field(names[1:]...)
		}
	}
	return s.Elem.Field(names...)
}

// IsAlwaysSet reports whether a stored object has the field wherever it has its parent.
func (s *Schema) IsAlwaysSet() bool { return s != nil && (s.Required || s.HasDefault) && !s.Nullable }

// Defaulted returns the path of the first field at or below this one that has a default, or nil.
func (s *Schema) Defaulted() []string {
	switch {
	case s == nil:
		return nil
	case s.HasDefault:
		return []string{s.Name}
	}
	for _, part := range append(slices.Clip(s.Fields), s.Elem) {
		if path := part.Defaulted(); path != nil {
			return slices.DeleteFunc(append([]string{s.Name}, path...), func(name string) bool { return name == "" })
		}
	}
	return nil
}

type writtenSchema struct {
	Properties  map[string]*writtenSchema
	Required    []string
	Default     yaml.Node
	Nullable    bool
	Items       *writtenSchema
	Values      mapValues               `yaml:"additionalProperties"`
	Validations []struct{ Rule string } `yaml:"x-kubernetes-validations"`
}

// mapValues is a schema or a boolean.
type mapValues struct{ schema *writtenSchema }

// UnmarshalYAML has the form that shares the decoder, and so its guard against cycles of aliases.
func (v *mapValues) UnmarshalYAML(decode func(any) error) error {
	if decode(new(bool)) == nil {
		return nil
	}
	return decode(&v.schema)
}

func (w *writtenSchema) schema() *Schema {
	if w == nil {
		return nil
	}
	s := &Schema{HasDefault: !w.Default.IsZero(), Nullable: w.Nullable, Elem: w.Items.schema()}
	if s.Elem == nil {
		s.Elem = w.Values.schema.schema()
	}
	for _, validation := range w.Validations {
		s.Rules = append(s.Rules, validation.Rule)
	}
	for name, property := range w.Properties {
		if field := property.schema(); field != nil {
			field.Name, field.Required = name, slices.Contains(w.Required, name)
			s.Fields = append(s.Fields, field)
		}
	}
	slices.SortFunc(s.Fields, func(a, b *Schema) int { return strings.Compare(a.Name, b.Name) })
	return s
}
