package manifest

import (
	"bytes"
	"io/fs"
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/opvet/opvet/internal/support/cache"
)

// document is a YAML document that may hold a CRD, a role or a binding.
type document struct {
	File       string
	Start, End int // in the file's plain text
	Line       int
	// Kinds are the values of all its "kind" keys; an alias is "*".
	Kinds  []string
	Digest cache.Key
	// HasCRD and HasAccess say what it is worth parsing for.
	HasCRD, HasAccess bool
	// HasProxy is set if it names an image that reviews the tokens of its callers.
	HasProxy bool
	// RunsGenerator is set for a build file that runs controller-gen, and GeneratesRoles if it asks for roles.
	RunsGenerator, GeneratesRoles bool
}

const crdKind = "CustomResourceDefinition"

var kindKey = regexp.MustCompile(`kind["']?[ \t]*:\s*(?:[&!]\S*\s+)?["']?(\*|[A-Z]\w*)`)

func (d document) mayName(kind string) bool {
	return slices.Contains(d.Kinds, kind) || slices.Contains(d.Kinds, "*")
}

func index(files fs.FS, names []string) (documents []document) {
	for _, name := range names {
		text, err := plainText(files, name)
		if isBuildFile(name) {
			d := document{File: name, RunsGenerator: generator.Match(text), GeneratesRoles: roleOption.Match(text)}
			if d.RunsGenerator || d.GeneratesRoles {
				d.Digest = cache.KeyOf(name, strconv.FormatBool(d.GeneratesRoles))
				documents = append(documents, d)
			}
			continue
		}
		if err != nil {
			// Parsing it fails in the same way, which makes its rules unknown.
			documents = append(documents, document{File: name, Line: 1, HasAccess: true, Digest: cache.KeyOf(name)})
			continue
		}
		for start, line := 0, 1; start < len(text); {
			end := documentEnd(text, start)
			d := document{File: name, Start: start, End: end, Line: line}
			if d.classify(text[start:end]); d.HasCRD || d.HasAccess || d.HasProxy {
				d.Digest = cache.NewHash().Text(name).Numbers(int64(line)).Bytes(text[start:end]).Sum()
				documents = append(documents, d)
			}
			start, line = end, line+bytes.Count(text[start:end], []byte("\n"))
		}
	}
	return documents
}

// documentEnd finds the next "---" line, which YAML allows nowhere inside a document.
func documentEnd(text []byte, from int) int {
	const marker = "\n---"
	for {
		at := bytes.Index(text[from:], []byte(marker))
		if at < 0 {
			return len(text)
		}
		if from += at + len(marker); from == len(text) || bytes.ContainsAny(text[from:from+1], " \t\n") {
			return from - len("---")
		}
	}
}

func (d *document) classify(text []byte) {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	d.HasCRD, d.HasAccess = has(crdKind) && has("plural"), has("verbs") || has("roleRef") || has("Role") && has("rules")
	d.HasProxy = !d.HasCRD && (has("rbac-proxy") || has("oauth-proxy"))
	if !d.HasCRD {
		return
	}
	for _, match := range kindKey.FindAllSubmatch(text, -1) {
		if kind := string(match[1]); !slices.Contains(d.Kinds, kind) {
			d.Kinds = append(d.Kinds, kind)
		}
	}
	// A CRD's schema may well describe rules.
	if d.HasCRD = d.mayName(crdKind); d.HasCRD {
		d.HasAccess = d.HasAccess && slices.ContainsFunc([]string{"Role", "ClusterRole"}, d.mayName)
	}
}

// plainText returns a file as UTF-8 with "\n" at the ends of lines.
func plainText(files fs.FS, name string) ([]byte, error) {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), text); err != nil {
		return nil, err
	}
	if bytes.ContainsRune(text, '\r') {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return bytes.TrimSuffix(text, []byte("\x1a")), nil // the DOS end-of-file mark
}

// text reads the document again.
func (m *Module) text(d document) ([]byte, error) {
	text, err := plainText(m.FS, d.File)
	return text[min(d.Start, len(text)):min(d.End, len(text))], err
}

// objects returns the root of a document, or the items of a List.
func objects(root *yaml.Node) []*yaml.Node {
	var list struct{ Items []yaml.Node }
	if root.Decode(&list) != nil || len(list.Items) == 0 {
		return []*yaml.Node{root}
	}
	items := make([]*yaml.Node, len(list.Items))
	for i := range list.Items {
		items[i] = &list.Items[i]
	}
	return items
}

func (d document) place(node *yaml.Node) Place {
	return Place{d.File, d.Line + max(node.Line, 1) - 1, max(node.Column, 1)}
}
