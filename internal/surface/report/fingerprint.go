package report

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf16"
)

// fingerprints must never change: code scanning would reopen every dismissed alert.
func (s sarifLog) fingerprints(f Finding) object {
	id := f.Identity
	s.occurrences[id]++
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%s", id.Check, id.File, id.Func, id.Subject))
	prints := object{"opvet/v1": fmt.Sprintf("%x:%d", sum[:16], s.occurrences[id])}

	if lines := s.files.lines(f.Path); lines != nil && s.lineHashes[f.Path] == nil {
		s.lineHashes[f.Path] = lineHashes(strings.Join(lines, "\n"))
	}
	if hashes := s.lineHashes[f.Path]; f.Line >= 1 && f.Line <= len(hashes) {
		prints["primaryLocationLineHash"] = hashes[f.Line-1]
	}
	return prints
}

var withoutBlanks = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "")

// lineHashes gives each line the value that GitHub's upload-sarif action computes for it. The action warns
// of any other, and alerts that it has tracked so far keep their identity. The value is a polynomial hash of
// the next hundred UTF-16 units that are not blanks, and the count of that hash so far.
func lineHashes(text string) []string {
	const reach, base, endOfFile = 100, 37, 0xffff
	units := append(utf16.Encode([]rune(withoutBlanks.Replace(text))), endOfFile)
	end := len(units)
	units = append(units, make([]uint16, reach)...)

	var hashes []string
	seen := map[uint64]int{}
	for start := range end {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range units[start : start+reach] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
