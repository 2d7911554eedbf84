package report

import (
	"os"
	"strings"
)

// sources holds the lines of each file read so far.
type sources struct {
	read  func(path string) ([]byte, error)
	files map[string][]string
}

func (r Run) sources() sources {
	if r.ReadFile == nil {
		r.ReadFile = os.ReadFile
	}
	return sources{r.ReadFile, map[string][]string{}}
}

// lines are cut at each "\n". A file that cannot be read has none.
func (s sources) lines(path string) []string {
	if _, read := s.files[path]; !read {
		s.files[path] = nil
		if data, err := s.read(path); err == nil {
			s.files[path] = strings.Split(string(data), "\n")
		}
	}
	return s.files[path]
}

// split returns a line, cut at a column.
func (s sources) split(path string, line, column int) (before, after string, ok bool) {
	lines := s.lines(path)
	if line < 1 || line > len(lines) {
		return "", "", false
	}
	text := strings.TrimSuffix(lines[line-1], "\r")
	if column < 1 || column > len(text)+1 {
		return "", "", false
	}
	return text[:column-1], text[column-1:], true
}
