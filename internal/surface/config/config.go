// Package config is the one schema of .opvet.yml and of the golangci-lint plugin's settings.
package config

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/suggest"
	"github.com/opvet/opvet/internal/support/yamlfile"
)

// Version is the newest format that this opvet reads. A file that names none has version 1.
const Version = 1

// Config is a project's settings. The zero value is the defaults.
type Config struct {
	Version     int            `yaml:"version"`
	Enable      []string       `yaml:"enable"`
	Disable     []string       `yaml:"disable"`
	Exclude     []string       `yaml:"exclude"`
	MinSeverity check.Severity `yaml:"min-severity"`
	// Baseline is relative to the settings file.
	Baseline string         `yaml:"baseline"`
	Checks   check.Settings `yaml:"checks"`
	// ModelFiles are relative to the settings file. Models are those in them, and those that stand inline.
	ModelFiles []string         `yaml:"models"`
	Models     []*library.Model `yaml:"-"`
	// Path is the absolute path of the file that was read, if any.
	Path string `yaml:"-"`
}

// BaselineFile is the absolute path of the baseline, or empty.
func (c *Config) BaselineFile() string {
	if c.Baseline == "" || filepath.IsAbs(c.Baseline) {
		return c.Baseline
	}
	return filepath.Join(filepath.Dir(c.Path), c.Baseline)
}

// Decode reads settings that another program has parsed already, as golangci-lint has its plugins'.
// known are all of opvet's checks.
func Decode(settings any, known []*check.Check) (*Config, error) {
	var root yaml.Node
	if err := root.Encode(settings); err != nil {
		return nil, fmt.Errorf("reading settings: %w", err)
	}
	config, err := fromNode(&root, known)
	if err != nil {
		return nil, err
	}
	return config, config.readModels("")
}

func parse(data []byte, known []*check.Check) (*Config, error) {
	root, err := yamlfile.Parse(data)
	if err != nil {
		return nil, err
	}
	return fromNode(root, known)
}

func fromNode(root *yaml.Node, known []*check.Check) (*Config, error) {
	// The version comes first, since it explains keys that are unknown here.
	if err := yamlfile.CheckVersion(root, Version); err != nil {
		return nil, err
	}
	for _, key := range yamlfile.Keys(yamlfile.Value(root, "checks")) {
		if err := checkHasSettings(key.Value, known); err != nil {
			return nil, yamlfile.Errorf(key, "checks: %w", err)
		}
	}
	inline, err := takeInlineModels(root)
	if err != nil {
		return nil, err
	}
	config := &Config{Models: inline}
	if err := yamlfile.Decode(root, config); err != nil {
		return nil, err
	}
	for _, key := range []string{"enable", "disable"} {
		for _, item := range yamlfile.Items(yamlfile.Value(root, key)) {
			if err := checkNames(SplitNames(item.Value), known); err != nil {
				return nil, yamlfile.Errorf(item, "%s: %w", key, err)
			}
		}
	}
	config.Enable, config.Disable = SplitNames(config.Enable...), SplitNames(config.Disable...)
	for _, item := range yamlfile.Items(yamlfile.Value(root, "exclude")) {
		if err := checkGlob(item.Value); err != nil {
			return nil, yamlfile.Errorf(item, "exclude: %w", err)
		}
	}
	return config, nil
}

func checkHasSettings(name string, known []*check.Check) error {
	var tunable []string
	for field := range reflect.TypeFor[check.Settings]().Fields() {
		tunable = append(tunable, field.Tag.Get("yaml"))
	}
	switch {
	case slices.Contains(tunable, name):
		return nil
	case slices.Contains(check.Names(known), name):
		return fmt.Errorf("%s has no settings; only these have: %s", name, strings.Join(tunable, ", "))
	case name == "enable" || name == "disable" || name == "exclude":
		return fmt.Errorf("%q belongs at the top level, beside \"checks\"", name)
	}
	return suggest.Unknown("check", name, check.Names(known))
}
