package config

import (
	"fmt"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/yamlfile"
)

// takeInlineModels decodes the models that stand in the setting "models", and leaves only the names of files there.
func takeInlineModels(root *yaml.Node) (models []*library.Model, err error) {
	setting := yamlfile.Value(root, "models")
	isInline := func(item *yaml.Node) bool { return item.Kind == yaml.MappingNode }
	items := yamlfile.Items(setting)
	for _, item := range items {
		if !isInline(item) {
			continue
		}
		model, err := library.DecodeModel("", item)
		if err != nil {
			return nil, fmt.Errorf("models: %w", err)
		}
		models = append(models, model)
	}
	if len(models) > 0 {
		*setting = yaml.Node{Kind: yaml.SequenceNode, Content: slices.DeleteFunc(items, isInline)}
	}
	return models, nil
}

// readModels adds the models in files. settings is the path of the file that names them, if there is one.
func (c *Config) readModels(settings string) error {
	for _, inline := range c.Models {
		if inline.File = settings; settings != "" {
			continue
		}
		// Another program has parsed the settings, and the lines are lost.
		inline.File = "models"
		for i := range inline.Rows {
			inline.Rows[i].Line = 0
		}
	}
	for _, path := range c.ModelFiles {
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(settings), path)
		}
		model, err := library.ReadModel(path)
		if err != nil {
			return err
		}
		c.Models = append(c.Models, model)
	}
	return nil
}
