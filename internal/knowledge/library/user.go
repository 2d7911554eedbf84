package library

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync/atomic"

	"go.yaml.in/yaml/v3"

	"github.com/opvet/opvet/internal/support/yamlfile"
)

// MaxSize is the size in bytes of the largest model file that ReadModel reads.
const MaxSize = 1 << 20

// ReadModel reads a user's model file. Its errors start with the path and the line.
func ReadModel(path string) (*Model, error) {
	model, err := readModel(path)
	if err != nil {
		return nil, yamlfile.InFile(path, err)
	}
	return model, nil
}

func readModel(path string) (*Model, error) {
	data, err := yamlfile.Read(path, MaxSize)
	if err != nil {
		return nil, err
	}
	root, err := yamlfile.Parse(data)
	if err != nil {
		return nil, err
	}
	if root == nil {
		root = &yaml.Node{Kind: yaml.MappingNode, Line: 1}
	}
	return DecodeModel(path, root)
}

// DecodeModel reads a user's model that stands in a parsed document. Its errors leave the file to the caller.
func DecodeModel(file string, root *yaml.Node) (*Model, error) {
	model, err := decodeModel(file, root)
	if err != nil {
		return nil, err
	}
	described := map[string]int{}
	for _, row := range model.Rows {
		row.Call.ByUser = true
		for name := range row.Qualified() {
			if line, twice := described[name]; twice && row.Call.hasEffect() {
				return nil, yamlfile.Errorf(&yaml.Node{Line: row.Line}, "%s already has an effect, from line %d", name, line)
			} else if row.Call.hasEffect() {
				described[name] = row.Line
			}
		}
	}
	text, err := yaml.Marshal(root)
	sum := sha256.Sum256(text)
	model.Digest = hex.EncodeToString(sum[:])
	return model, err
}

// own holds the table of a process that has been given models; without one, builtInTable serves.
var own atomic.Pointer[table]

// Use makes the user's models count, before the built-in ones, in all that the process analyses from now on.
func Use(models []*Model) {
	digest := ""
	for _, model := range models {
		digest += model.Digest
	}
	switch {
	case digest == "":
		own.Store(nil)
	case digest != Digest():
		t := newTable(slices.Concat(models, builtIn()))
		t.digest = digest
		own.Store(t)
	}
}

// Digest stands for the models that Use was last given, in the key of anything that is cached.
func Digest() string {
	if t := own.Load(); t != nil {
		return t.digest
	}
	return ""
}
