package kubernetes

import (
	"slices"
	"testing"
)

func TestFieldsPatched(t *testing.T) {
	for text, want := range map[string][]string{
		`{"status":{"phase":"Ready"}}`:                                 {"status"},
		`{ "metadata": {"labels": {"status": %q}}, "spec": %s }`:       {"metadata", "spec"},
		`{"spec":{"note":"}\"status\":"}}`:                             {"spec"},
		`{"status":{"message":"cut sh`:                                 {"status"},
		`"status": {"phase": "Ready"}`:                                 nil,
		`[{"op":"add","path":"/status/a"},{"path": "/status/b"}]`:      {"status"},
		`[{"op":"add","path":"/spec/status","value":{"status":true}}]`: {"spec"},
		`[{"op":"test","path":"/status/phase","value":"Ready"}]`:       nil,
		`status`: nil,
	} {
		if got := FieldsPatched(text); !slices.Equal(got, want) {
			t.Errorf("FieldsPatched(%s) = %q, want %q", text, got, want)
		}
	}
}
