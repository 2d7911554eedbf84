package golist

import (
	"fmt"
	"go/build"
	"go/version"
	"strings"
)

// Supported returns an error if what is written for a Go, such as "1.30.2", that opvet cannot read.
func Supported(what, goVersion string) error {
	needed := version.Lang("go" + goVersion)
	built := build.Default.ReleaseTags[len(build.Default.ReleaseTags)-1]
	if version.Compare(needed, built) <= 0 {
		return nil
	}
	return fmt.Errorf("%s needs Go %s, a newer Go than opvet was built with (%s): rebuild opvet with Go %[2]s or later",
		what, strings.TrimPrefix(needed, "go"), built)
}
