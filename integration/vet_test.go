package integration

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The lines of a finding's path have a tab before their message.
var vetFinding = regexp.MustCompile(`(?m)^(?:\./)?(\S+\.go):(\d+):(\d+): ([^\t].*) \((\w+)\)$`)

func TestGoVet(t *testing.T) {
	s, opvet := operator(t), project(t, "bin/opvet")
	want := standalone(s, opvet)

	for _, cache := range []string{"cold", "warm"} {
		o := s.expect(1, "go", "vet", "-vettool="+opvet, "./...")
		var got []finding
		for _, m := range vetFinding.FindAllStringSubmatch(o.stderr, -1) {
			line, _ := strconv.Atoi(m[2])
			column, _ := strconv.Atoi(m[3])
			got = append(got, finding{Check: m[5], File: m[1], Line: line, Column: column, Message: m[4]})
		}
		assert.ElementsMatch(t, want, got, "%s cache:\n%s", cache, o)
		assert.Regexp(t, `(?m)^\S+\.go:\d+:\d+: \t\S`, o.stderr, "the path to a fault")
	}

	repair(s)
	assert.Empty(t, s.expect(0, "go", "vet", "-vettool="+opvet, "./...").String())
}
