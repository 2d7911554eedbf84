package cli_test

import (
	"context"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/opmap"
)

func TestFindingsAndClosingLine(t *testing.T) {
	p := newProject(t)
	p.code("lib", `plain("B")`, `optin("C")`)
	p.code("cmd", `plain("A")`)
	r := p.run().expect(t, 1, "cmd/code.go:4:2: bad A (plain)\nlib/code.go:4:2: bad B (plain)\n")
	assert.Equal(t, "opvet: analysed 2 packages and 0 controllers: 2 findings; "+
		"0 of 0 API requests resolved, 0 places unresolved; no controllers recognised, so most checks had nothing to judge\n", r.stderr)

	r = p.run("-disable=all", "./lib", "--enable", "optin", "-format=json")
	assert.JSONEq(t, `{"findings": [{"check": "optin", "severity": "warning", "message": "bad C", "related": [],
		"file": "lib/code.go", "line": 5, "column": 2, "endLine": 5, "endColumn": 12}],
		"coverage": {"requests": 0, "resolved": 0, "unresolved": []}}`, r.stdout)
	p.run("-C", filepath.Join(p.dir, "lib"), "--", "../cmd").expect(t, 1, "../cmd/code.go:4:2: bad A (plain)\n")
	p.run("-disable=plain").expect(t, 0, "")
	assert.Contains(t, p.run("-color=always").stdout, "\x1b[1mcmd/code.go:4:2:\x1b[0m")
	assert.Contains(t, p.run("-format=sarif").stdout, `"ruleId": "plain"`)
	assert.Contains(t, p.run("-format=github").stdout, "::warning file=cmd/code.go,line=4,col=2,")
}

func TestMinSeverity(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `plain("note")`, `plain("warning")`)
	const note, warning = "cmd/code.go:4:2: note: bad note (plain)\n", "cmd/code.go:5:2: warning: bad warning (plain)\n"
	p.run().expect(t, 1, "cmd/code.go:4:2: bad note (plain)\ncmd/code.go:5:2: bad warning (plain)\n")
	assert.Contains(t, p.run("-min-severity=warning").expect(t, 1, warning).stderr, "1 finding (1 below warning)")
	p.write(".opvet.yml", "min-severity: error")
	p.run().expect(t, 0, "")
	p.run("-min-severity=note").expect(t, 1, note+warning)

	p.run("-write-baseline=b.yml").expect(t, 0, "")
	p.run("-baseline=b.yml", "-min-severity=note").expect(t, 0, "")
	assert.NotContains(t, p.run("-baseline=b.yml").stderr, "no longer sees")
}

func TestUnresolvedPlaces(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `fine("")`)
	p.analyse = func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		result, err := analyse(ctx, request)
		at := summary.Pos{Pkg: "example.com/m/cmd", File: "code.go", Line: 4, Col: 2}
		place := check.Unresolved{Pos: at, Checks: []string{"plain"}, Reason: "it is hard"}
		result.Coverage = check.Coverage{Requests: 3, Resolved: 2, Unresolved: []check.Unresolved{place}}
		return result, err
	}
	assert.Contains(t, p.run().expect(t, 0, "").stderr, "0 findings; 2 of 3 API requests resolved, 1 place unresolved")
	p.run("-fail-on-unresolved").
		expect(t, 1, "cmd/code.go:4:2: plain could not decide here, because it is hard (unresolved)\n")
	assert.Contains(t, p.run("-fail-on-unresolved", "-format=github").stdout, "::warning file=cmd/code.go,line=4")
	p.write(".opvet.yml", "exclude: cmd")
	p.run("-fail-on-unresolved").expect(t, 0, "")
}

func TestWhatWasNotLintedIsNamed(t *testing.T) {
	p := newProject(t)
	p.code("lib", `fine("")`)
	p.write("tools/go.mod", "module example.com/tools\n")
	p.code("tools/gen", `plain("A")`)
	r := p.run().expect(t, 0, "")
	assert.Contains(t, r.stderr, "no main package was among those linted, so these checks could not report: whole\n")
	assert.Contains(t, r.stderr, "left out 1 nested module, to be linted with -C: tools\n")
}

func TestBrokenPackageFailsButOthersAreReported(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `plain("A")`, `fine("") //opvet:ignore plain the broken package may be what reports here`)
	p.code("lib", "missing()")
	r := p.run().expect(t, 2, "cmd/code.go:4:2: bad A (plain)\n")
	assert.Contains(t, r.stderr, "lib/code.go:4:2: undefined: missing")
	assert.Contains(t, r.stderr, "incomplete, because of the 1 error above")
	assert.Equal(t, 2, p.run("map").code)
}

func TestBadCommandLines(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `plain("A")`)
	for args, want := range map[string]string{
		"-enabel=all":            "unknown flag -enabel; did you mean -enable?",
		"./... -x":               "unknown flag -x; see opvet -h",
		"-tags":                  "flag needs an argument: -tags",
		"-enable=plian":          `unknown check "plian"; did you mean "plain"?`,
		"-disable=all":           "every check is disabled",
		"-format=mermaid":        `unknown format "mermaid"; choose from text, json, sarif, github`,
		"-color=sometimes":       "choose from auto, always, never",
		"-min-severity=warn":     `unknown severity "warn"`,
		"map -fix":               "-fix does not apply to opvet map",
		"-diff -format=json":     "cannot be used with -format=json",
		"-fix -write-baseline=b": "fix first",
		"-baseline=":             "-baseline needs a file name",
		"-baseline=absent.yml":   "does not exist",
		"-config=absent.yml":     "absent.yml: no such file",
		"-write-baseline ./cmd":  "not a regular file",
		"-write-baseline=go.mod": "not overwriting",
		"-write-baseline=no/b":   "its folder does not exist",
		"-C absent":              "-C absent: no such folder",
		"explain":                "needs the name of a check",
		"explain hole":           `did you mean "whole"?`,
		"list plain":             "takes no arguments",
		"verison":                `did you mean "opvet version"?`,
		"./absent/...":           "absent",
	} {
		assert.Contains(t, p.run(strings.Fields(args)...).expect(t, 2, "").stderr, want, args)
	}
}

func TestPanicIsAnErrorWithoutAStack(t *testing.T) {
	p := newProject(t)
	p.analyse = func(context.Context, driver.Request) (*driver.Result, error) { panic("oops") }
	assert.Equal(t, "opvet: internal error, please report it: oops\n", p.run().expect(t, 2, "").stderr)
}

func TestSettings(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `optin("A")`)
	p.code("internal/old", `plain("B")`, "//opvet:ignore")
	p.write(".opvet.yml", "enable: [optin]\nexclude: [internal/old]\nchecks: {stalediscovery: {strict: true}}\n")
	p.write("empty.yml", "")
	assert.Contains(t, p.run().expect(t, 1, "cmd/code.go:4:2: bad A (optin)\n").stderr, "1 finding (2 excluded)")
	p.run("-C", filepath.Join(p.dir, "internal")).expect(t, 0, "")
	p.run("-disable=optin").expect(t, 0, "")
	p.run("-config=empty.yml", "./cmd").expect(t, 0, "")

	var request driver.Request
	p.analyse = func(_ context.Context, r driver.Request) (*driver.Result, error) {
		request = r
		return &driver.Result{}, nil
	}
	p.run("-tags=a,b")
	assert.True(t, request.Settings.StaleDiscovery.Strict)
	assert.Equal(t, "a,b", request.Tags)

	p.write(".opvet.yml", "\nenable: [optn]\n")
	assert.Contains(t, p.run().expect(t, 2, "").stderr, `.opvet.yml:2: enable: unknown check "optn"; did you mean "optin"?`)
}

func TestAbsoluteExcludeIsExplained(t *testing.T) {
	p := newProject(t)
	p.code("internal/old", `plain("A")`)
	p.write(".opvet.yml", "exclude: "+filepath.Join(p.dir, "internal", "old"))
	assert.Regexp(t, `matches nothing, because patterns start at .*; write "internal/old"`, p.run().stderr)
	p.write(".opvet.yml", "exclude: [/internal/old, /internal/*/code.go, /**/code.go]")
	assert.NotContains(t, p.run().expect(t, 0, "").stderr, "matches nothing")
}

func TestDirectives(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `plain("A") //opvet:ignore plain why`, `plain("B") //nolint:opvet`, `plain("C") //opvet:ignore plain`)
	r := p.run()
	assert.Regexp(t, `^cmd/code.go:6:2: bad C \(plain\)\ncmd/code.go:6:13: .*no reason.* \(directive\)\n$`, r.stdout)
	assert.Contains(t, r.stderr, "2 findings (2 suppressed)")
}

func TestUnusedDirectiveNeedsACheckThatCouldReport(t *testing.T) {
	p := newProject(t)
	p.code("lib", "//opvet:ignore plain,optin,whole why", `fine("")`)
	unused := func(name string) string {
		return "lib/code.go:4:2: //opvet:ignore " + name + " suppresses nothing; remove it (directive)\n"
	}
	p.run().expect(t, 1, unused("plain"))
	p.run("-enable=optin", "example.com/m/...").expect(t, 1, unused("optin")+unused("plain"))
	p.code("cmd", `fine("")`)
	p.run(p.dir+"/...").expect(t, 1, unused("plain")+unused("whole"))
	p.run("./lib/...").expect(t, 0, "")
}

func TestBaseline(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `plain("A")`, `plain("B")`)
	p.run("-write-baseline=b.yml").expect(t, 0, "")
	written := p.read("b.yml")

	p.code("cmd", `fine("")`, `plain("B")`, `plain("A")`)
	assert.Contains(t, p.run("-baseline=b.yml").expect(t, 0, "").stderr, "0 findings (2 in the baseline)")
	p.run("-C", filepath.Join(p.dir, "cmd"), "-baseline=../b.yml").expect(t, 0, "")

	p.code("cmd", `plain("A")`, `plain("C")`)
	r := p.run("-baseline=b.yml").expect(t, 1, "cmd/code.go:5:2: bad C (plain)\n")
	assert.Contains(t, r.stderr, "accepts 1 finding that opvet no longer sees")
	assert.NotContains(t, p.run("-baseline=b.yml", "-disable=plain").stderr, "no longer sees")

	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	assert.Equal(t, "opvet: interrupted\n", p.runUntil(interrupted, "-write-baseline=b.yml").expect(t, 2, "").stderr)
	p.code("lib", "missing()")
	r = p.run("-write-baseline=b.yml")
	assert.Equal(t, 2, r.code)
	assert.Contains(t, r.stderr, "did not write the baseline")
	assert.Equal(t, written, p.read("b.yml"))
}

func TestFix(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `mendable("A")`, `plain("B")`, `mendable("C") //nolint:opvet`)
	before := p.read("cmd/code.go")
	assert.Contains(t, p.run().stderr, "-fix can mend 1 finding")
	for _, args := range []string{"-diff", "-fix -diff"} {
		r := p.run(strings.Fields(args)...)
		assert.Equal(t, 1, r.code)
		assert.Regexp(t, `^--- a/cmd/code.go\n\+\+\+ b/cmd/code.go\n(?s:.*)\n-\tmendable\("A"\)\n\+\t// Mended.\n\+\tfine\("A"\)\n`, r.stdout)
		assert.Equal(t, before, p.read("cmd/code.go"))
	}

	r := p.run("-fix").expect(t, 1, "cmd/code.go:6:2: bad B (plain)\n")
	assert.Contains(t, r.stderr, "1 finding (1 fixed, 1 suppressed)")
	assert.Equal(t, strings.Replace(before, `mendable("A")`, "// Mended.\n\tfine(\"A\")", 1), p.read("cmd/code.go"))

	p.code("cmd", `mendable("A")`)
	p.run("-fix").expect(t, 0, "")
}

func TestFixRefusesAnOverlaidFile(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `mendable("A")`)
	p.analyse = func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		result, err := analyse(ctx, request)
		result.Overlay = map[string][]byte{filepath.Join(p.dir, "cmd", "code.go"): []byte("package main")}
		return result, err
	}
	assert.Contains(t, p.run("-fix").expect(t, 2, "").stderr, "the -overlay in GOFLAGS replaces it")
}

func TestFailedFixChangesNothing(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `mendable("A")`)
	before := p.read("cmd/code.go")
	for statement, want := range map[string]string{`botched("B")`: "the fixed code would not load", "missing()": "not everything could be analysed"} {
		p.code("lib", statement)
		r := p.run("-fix")
		assert.Equal(t, 2, r.code)
		assert.Regexp(t, "fixed nothing.*"+want, r.stderr)
		assert.Equal(t, before, p.read("cmd/code.go"))
		assert.Contains(t, p.read("lib/code.go"), statement)
	}

	p.code("lib", `fine("")`)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	p.analyse = func(ctx context.Context, request driver.Request) (*driver.Result, error) {
		if p.read("cmd/code.go") != before {
			interrupt()
		}
		return analyse(ctx, request)
	}
	p.runUntil(ctx, "-fix").expect(t, 2, "")
	assert.Equal(t, before, p.read("cmd/code.go"))
}

func TestMap(t *testing.T) {
	p := newProject(t)
	p.analyse = func(_ context.Context, request driver.Request) (*driver.Result, error) {
		assert.True(t, request.Map)
		controller := opmap.Controller{Reconcilers: []opmap.Reconciler{{Name: "m.R"}}, Watches: []opmap.Watch{{Role: "for", Kind: "Pod"}}}
		unit := opmap.Unit{Package: "m", Binary: true, Controllers: []opmap.Controller{controller}, Unlinked: []opmap.Reconciler{{Name: "m.Other"}}}
		return &driver.Result{Packages: map[string]driver.Package{"m": {Requested: true}}, Controllers: 1, Units: []opmap.Unit{unit}}, nil
	}
	for format, want := range map[string]string{"text": "controller m.R", "json": `"kind": "Pod"`, "mermaid": "flowchart LR"} {
		r := p.run("map", "./...", "-format", format)
		assert.Equal(t, 0, r.code)
		assert.Contains(t, r.stdout, want)
		assert.Equal(t, "opvet: analysed 1 package and 1 controller: 1 of 2 reconcilers linked to their watches\n", r.stderr)
	}
	assert.Contains(t, p.run("map", "-format=html", "-controller=Pod").stdout, "<b>m.R</b>")
	assert.NotContains(t, p.run("map", "-stable").stdout, "set up")
	for want, flags := range map[string][]string{
		`unknown controller "m.X"`: {"-controller=m.X"}, "-stable cannot be used": {"-stable", "-format=html"},
	} {
		r := p.run(append([]string{"map"}, flags...)...)
		assert.Equal(t, 2, r.code)
		assert.Contains(t, r.stderr, want)
	}
}

func TestInformation(t *testing.T) {
	p := newProject(t)
	p.write(".opvet.yml", "disable: botched")
	p.run("list").expect(t, 0, `CHECK     STATE  NEEDS  SUMMARY
plain     on            Reports a call of plain.
optin     off           Reports a call of optin.
whole     on     main   Reports a call of whole.
mendable  on            Reports a call of mendable.
botched   off           Reports a call of botched.
`)
	assert.Contains(t, p.run("list", "-format=json").stdout, `"needsMain": true`)
	p.run("explain", "plain").expect(t, 0, "plain\n\nReports a call of plain. On by default.\n\n# Fault\n\nIt is called.\n")
	assert.Contains(t, p.run("explain", "directive").stdout, "//opvet:ignore")
	for _, arg := range []string{"version", "-version"} {
		assert.Contains(t, p.run(arg).stdout, "opvet v1.2.3, built with "+runtime.Version())
	}
	for _, args := range []string{"-h", "--help", "help", "map -h"} {
		r := p.run(strings.Fields(args)...)
		assert.Equal(t, 0, r.code)
		assert.Contains(t, r.stdout, "-write-baseline file")
	}
}
