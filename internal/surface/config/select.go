package config

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/suggest"
)

const everyCheck = "all"

// Select returns the checks to run: the default ones, changed by the settings, then by enable and
// disable, which come from flags and may be nil. In each layer a name outranks "all", and otherwise
// disabling outranks enabling.
func (c *Config) Select(known []*check.Check, enable, disable []string) ([]*check.Check, error) {
	if err := checkNames(slices.Concat(enable, disable), known); err != nil {
		return nil, err
	}
	var selected []*check.Check
	for _, candidate := range known {
		on := switched(!candidate.OptIn, candidate.Name, c.Enable, c.Disable)
		if switched(on, candidate.Name, enable, disable) {
			selected = append(selected, candidate)
		}
	}
	if len(selected) == 0 {
		return nil, errors.New("every check is disabled; enable at least one")
	}
	return selected, nil
}

func switched(on bool, name string, enable, disable []string) bool {
	for _, word := range []string{name, everyCheck} {
		if slices.Contains(disable, word) {
			return false
		}
		if slices.Contains(enable, word) {
			return true
		}
	}
	return on
}

// SplitNames splits lists of names at commas and spaces.
func SplitNames(lists ...string) []string {
	var names []string
	for _, list := range lists {
		names = append(names, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
	}
	return names
}

func checkNames(names []string, known []*check.Check) error {
	valid := append(check.Names(known), everyCheck)
	for _, name := range names {
		if !slices.Contains(valid, name) {
			return suggest.Unknown("check", name, valid)
		}
	}
	return nil
}
