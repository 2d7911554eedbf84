package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/opvet/opvet/internal/check"
)

var known = []*check.Check{{Name: "retryreuse"}, {Name: "optionalkind"}, {Name: "stalediscovery"}, {Name: "watchonly", OptIn: true}}

var version1 = &Config{
	Version: 1, Enable: []string{"watchonly"}, Disable: []string{"retryreuse"}, Exclude: []string{"internal/legacy", "**/*_fake.go"},
	Checks: check.Settings{
		OptionalKind:   check.OptionalKindSettings{RequiredGroups: []string{"cert-manager.io"}},
		StaleDiscovery: check.StaleDiscoverySettings{Strict: true},
	},
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// testdata/v1.yml must stay readable for ever: never edit it.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.yml")
	require.NoError(t, err)
	clean := string(data)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean":          clean,
		"CRLF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":            "\ufeff" + clean,
		"UTF-16":         utf16,
		"comments":       "# é\n" + strings.ReplaceAll(clean, "\n", " # why\n"),
		"trailing tabs":  strings.ReplaceAll(clean, "\n", "\t\n\t\n"),
		"document marks": "---\n" + clean + "---\n",
		"no last break":  strings.TrimSpace(clean),
		"single value":   strings.Replace(clean, "\n  - watchonly", " watchonly", 1),
		"merge key":      "<<: {version: 1, enable: all}\n" + strings.Replace(clean, "version: 1", "", 1),
		"JSON": `{"version": "1", "enable": "watchonly", "disable": [null, "retryreuse"],
			"exclude": ["internal\/legacy", "**\/*_fake.go"], "checks": {
			"optionalkind": {"required-groups": ["cert-manager.io"]}, "stalediscovery": {"strict": "ON"}}}`,
		"yes": strings.Replace(clean, "true", "Yes", 1),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := parse([]byte(text), known)
			require.NoError(t, err)
			assert.Equal(t, version1, got)
		})
	}
}

func TestEscapesCountOnlyInDoubleQuotes(t *testing.T) {
	for text, want := range map[string]string{
		`"a\/\ud83d\ude00"`: "a/😀", `"a\\/b"`: `a\/b`, `'a\/\ud83d\ude00'`: `a\/\ud83d\ude00`, `a\/b`: `a\/b`,
	} {
		got, err := parse([]byte("baseline: "+text), known)
		require.NoError(t, err, text)
		assert.Equal(t, want, got.Baseline)
	}
}

func TestEmptyFilesGiveTheDefaults(t *testing.T) {
	for _, text := range []string{"", "\ufeff", "\r\n", "# nothing\n", "---\n", "{}", "enable:\nchecks:\n  optionalkind:\n"} {
		got, err := parse([]byte(text), known)
		require.NoError(t, err, "%q", text)
		assert.Equal(t, &Config{}, got, "%q", text)
	}
}

func TestErrorsGiveFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nenabel: [all]":                                 `:2: unknown key "enabel"; did you mean "enable"?`,
		"linters: {}":                                     `:1: unknown key "linters"; choose from version, enable, disable, exclude, `,
		"enable:\n- all\n- watchonyl":                     `:3: enable: unknown check "watchonyl"; did you mean "watchonly"?`,
		"checks:\n  optionalkinds: {}":                    `:2: checks: unknown check "optionalkinds"; did you mean "optionalkind"?`,
		"checks:\n  retryreuse: {}":                       `:2: checks: retryreuse has no settings`,
		"checks:\n  disable: [all]":                       `:2: checks: "disable" belongs at the top level`,
		"checks:\n optionalkind:\n  required_groups: [a]": `:3: checks.optionalkind: unknown key "required_groups"; did you mean "required-groups"?`,
		"checks:\n stalediscovery:\n  strict: maybe":      `:3: checks.stalediscovery.strict: expected true or false, found "maybe"`,
		"enable: {watchonly: true}":                       `:1: enable: expected text, found "key: value" pairs`,
		"enable: &a [*a]":                                 `:1: enable: expected text, found a list`,
		"- watchonly":                                     `:1: expected "key: value" pairs, found a list`,
		"enable: all\nenable: all":                        `:2: the key "enable" is given twice`,
		"```yaml\nenable: all\n```":                       "near \"```yaml",
		"enable:\u00a0all\ndisable: all":                  `near "enable:\u00a0all`,
		"enable: all\n---\ndisable: all":                  `:2: a second document starts here`,
		"enable:\n\t- all":                                `near "enable:\n\t- all"`,
		"exclude:\n  - a\n  - *.go":                       `  - *.go"`,
		"exclude:\n  - a\n  - 'b":                         `:3: invalid YAML: found unexpected end of stream`,
		"exclude:\n  - a\n  - 'b[/c'":                     `:3: exclude: "b[/c" is not a valid glob`,
		"exclude: ['']":                                   `:1: exclude: a pattern is empty`,
		`exclude: ['_gen\.go$']`:                          `has a backslash`,
		"exclude: ['!keep.go']":                           `cannot be negated`,
		"exclude: ['" + strings.Repeat("{a,b}", 9) + "']": `more than the limit of 8`,
		"\nexclude: [caf\xe9]":                            `:2: invalid YAML: incomplete UTF-8`,
		"enable:\n<<<<<<< HEAD\n":                         `<<<<<<< HEAD"`,
		"min-severity: eror":                              `:1: min-severity: unknown severity "eror"; did you mean "error"?`,
		"<<: {enable: [watchonyl]}":                       `:1: enable: unknown check "watchonyl"`,
		"&a {<<: *a}":                                     `contains itself`,
		strings.Repeat("a: 1\n", 300):                     `:1: more than the limit of 256 keys`,
		"new: 1\nversion: 2":                              `:2: format version 2 needs a newer opvet`,
		"enable: " + strings.Repeat("[", 100_000):         `exceeded max depth`,
		strings.Repeat("- ", 17) + "a":                    `:1: nested deeper than the limit of 16 levels`,
		strings.Repeat("#", MaxSize+1):                    `: the file is larger than the limit of 256 KiB`,
	} {
		path := write(t, filepath.Join(t.TempDir(), ".opvet.yml"), text)
		_, err := Load(path, known)
		assert.ErrorContains(t, err, want, "%.60q", text)
		assert.ErrorContains(t, err, path+":")
	}
}

func TestDecode(t *testing.T) {
	got, err := Decode(map[string]any{
		"version": 1.0, "enable": []any{"watchonly"}, "disable": "retryreuse", "exclude": []string{"internal/legacy", "**/*_fake.go"},
		"checks": map[string]any{
			"optionalkind":   map[any]any{"required-groups": []any{"cert-manager.io"}},
			"stalediscovery": map[string]any{"strict": true},
		},
	}, known)
	require.NoError(t, err)
	assert.Equal(t, version1, got)

	got, err = Decode(nil, known)
	require.NoError(t, err)
	assert.Equal(t, &Config{}, got)

	_, err = Decode(map[string]any{"enabel": "all"}, known)
	assert.EqualError(t, err, `unknown key "enabel"; did you mean "enable"?`)
}

func TestDiscover(t *testing.T) {
	root := t.TempDir()
	write(t, filepath.Join(root, ".opvet.yml"), "enable: all")
	nearest := write(t, filepath.Join(root, "a", ".opvet.yaml"), "enable: watchonly, retryreuse")
	got, err := Discover(filepath.Join(root, "a", "b", "c"), known)
	require.NoError(t, err)
	assert.Equal(t, &Config{Enable: []string{"watchonly", "retryreuse"}, Path: nearest}, got)

	write(t, filepath.Join(root, "a", ".opvet.yml"), "")
	_, err = Discover(filepath.Join(root, "a"), known)
	assert.ErrorContains(t, err, "has both .opvet.yml and .opvet.yaml")
}

func TestSelect(t *testing.T) {
	for _, c := range []struct{ fileOn, fileOff, flagOn, flagOff, want string }{
		{want: "retryreuse optionalkind stalediscovery"},
		{fileOn: "watchonly", fileOff: "retryreuse", want: "optionalkind stalediscovery watchonly"},
		{flagOn: "all", flagOff: "optionalkind,retryreuse", want: "stalediscovery watchonly"},
		{flagOn: "watchonly", flagOff: "all", want: "watchonly"},
		{fileOff: "all", flagOn: "retryreuse", want: "retryreuse"},
		{flagOn: "watchonly", flagOff: "watchonly", want: "retryreuse optionalkind stalediscovery"},
	} {
		config := Config{Enable: SplitNames(c.fileOn), Disable: SplitNames(c.fileOff)}
		got, err := config.Select(known, SplitNames(c.flagOn), SplitNames(c.flagOff))
		require.NoError(t, err)
		assert.Equal(t, strings.Fields(c.want), check.Names(got), "%+v", c)
	}
	_, err := new(Config).Select(known, nil, []string{"all"})
	assert.ErrorContains(t, err, "every check is disabled")
}

func TestExcludes(t *testing.T) {
	for pattern, want := range map[string]bool{
		"internal/legacy": true, "internal/legacy/": true, "./internal/...": true, "/internal": true, "internal/**": true,
		"legacy": true, "legacy/": true, "*_fake.go": true, "**/*_fake.go": true, "internal/{legacy,old}/*.go": true,
		"/legacy": false, "legacy/...": false, "internal/leg": false, "internal/*.go": false, "repo": false,
	} {
		for _, path := range []string{"", "/repo/.opvet.yml", "/repo/ci/opvet.yml"} {
			config := Config{Exclude: []string{pattern}, Path: path}
			assert.Equal(t, want, config.Excludes("/repo/internal/legacy/a_fake.go", "/repo"), "%s in %q", pattern, path)
		}
		assert.Equal(t, want, (&Config{Exclude: []string{pattern}}).Excludes("internal/legacy/a_fake.go", ""), pattern)
	}
	aboveModule := Config{Exclude: []string{"operator/cmd"}, Path: "/repo/.opvet.yml"}
	assert.True(t, aboveModule.Excludes("/repo/operator/cmd/main.go", "/repo/operator"))
}

func FuzzParse(f *testing.F) {
	data, err := os.ReadFile("testdata/v1.yml")
	require.NoError(f, err)
	for _, seed := range []string{string(data), "enable: &a [all]\ndisable: *a", "\xff\xfea\x00", "exclude: ['{a,[b-c]}/**']", "? [a]\n: b"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		config, err := parse(data, known)
		if err != nil {
			assert.NotContains(t, err.Error(), "\n")
			return
		}
		again, err := Decode(config, known)
		if config.Version != 0 {
			require.NoError(t, err)
			assert.Equal(t, config.Excludes("a/b.go", ""), again.Excludes("a/b.go", ""))
		}
		assert.NoError(t, checkNames(config.Enable, known))
	})
}
