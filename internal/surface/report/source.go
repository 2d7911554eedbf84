package report

import (
	"os"
	"strings"
)

// sources holds the lines of each file read so far.
type sources map[string][]string

// split returns the location's line, cut at its column.
func (s sources) split(at Location) (before, after string, ok bool) {
	lines, read := s[at.Path]
	if !read {
		if data, err := os.ReadFile(at.Path); err == nil {
			lines = strings.Split(string(data), "\n")
		}
		s[at.Path] = lines
	}
	if at.Line < 1 || at.Line > len(lines) {
		return "", "", false
	}
	line := strings.TrimSuffix(lines[at.Line-1], "\r")
	if at.Column < 1 || at.Column > len(line)+1 {
		return "", "", false
	}
	return line[:at.Column-1], line[at.Column-1:], true
}
