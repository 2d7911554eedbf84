package yamlfile

import (
	"errors"
	"reflect"

	"go.yaml.in/yaml/v3"
)

// ErrNewerVersion is in the error for a document from a later opvet.
var ErrNewerVersion = errors.New("needs a newer opvet")

// CheckVersion refuses a document whose "version", if it has one, is not from 1 to newest.
func CheckVersion(root *yaml.Node, newest int) error {
	node := Value(root, "version")
	if node == nil {
		return nil
	}
	var version int
	if err := decode(node, reflect.ValueOf(&version).Elem(), "version"); err != nil {
		return err
	}
	switch {
	case version < 1:
		return Errorf(node, "version: format versions start at 1")
	case version > newest:
		return Errorf(node, "format version %d %w; this one reads version %d", version, ErrNewerVersion, newest)
	}
	return nil
}
