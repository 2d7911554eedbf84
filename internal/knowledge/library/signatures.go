package library

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

var verbs = map[string]string{
	"Get": "get", "List": "list", "Watch": "watch", "Create": "create", "Update": "update",
	"Patch": "patch", "Apply": "patch", "Delete": "delete",
	"DeleteAllOf": "deletecollection", "DeleteCollection": "deletecollection",
}

// bySignature recognises the methods that no table can list: those of generated clients, listers
// and API types, and of first-party interfaces that restate a library's.
func bySignature(in *summary.Instr, args []*summary.Type) *Call {
	if len(args) == 0 {
		return nil
	}
	_, name := summary.SplitName(in.Name)
	receiver, result := args[0], in.Type
	if result.Class == summary.Tuple && len(result.Args) > 0 {
		result = result.Args[0]
	}
	if verbs[name] != "" {
		return request(in, name, "", args, result)
	}
	// A generated client has methods such as UpdateStatus, GetScale and CreateToken for subresources.
	if len(args) >= 4 && (receiver.Is(summary.Client) || strings.HasSuffix(name, "Status")) {
		for _, method := range []string{"Get", "Create", "Update", "Apply"} {
			if subresource, ok := strings.CutPrefix(name, method); ok {
				return request(in, method, subresource, args, result)
			}
		}
	}
	isObject := receiver.Is(summary.Object) || receiver.Named == ObjectMeta
	switch {
	case name == "DeepCopy" && len(args) == 1, name == "DeepCopyObject" && len(args) == 1:
		return &Call{Role: DeepCopy}
	case name == "DeepCopyInto" && len(args) == 2:
		return &Call{Role: DeepCopyInto, Arg: 1}
	case isObject && strings.HasPrefix(name, "Get") && IsMetadataField(name[3:]):
		return &Call{Role: Getter, Text: name[3:]}
	case isObject && strings.HasPrefix(name, "Set") && IsMetadataField(name[3:]) && len(args) == 2:
		return &Call{Role: Setter, Text: name[3:]}
	case name == "GetObjectKind" || isObject && name == "GetObjectMeta":
		return &Call{Role: PassThrough}
	case name == "SetGroupVersionKind" && len(args) == 2:
		return &Call{Role: SetKind, Arg: 1}
	case name == "Status" && (result.Named == client+"StatusWriter" || result.Named == client+"SubResourceWriter"):
		return &Call{Role: StatusWriter}
	case name == "Done" && receiver.Is(summary.Context):
		return &Call{Role: Done}
	case name == "Error" && receiver.Is(summary.Error) && len(args) == 1:
		return &Call{Role: ErrorText}
	case strings.TrimSuffix(name, "WithContext") == "WaitForCacheSync" && in.Op == summary.Invoke && takesStop(args):
		return &Call{Role: CacheSync, Arg: 1}
	case strings.HasPrefix(name, "Server") && in.Op == summary.Invoke && strings.Contains(in.Type.Name, metaV1+"API"):
		return Lookup(discovery + "DiscoveryClient." + name)
	}
	return nil
}

// takesStop reports whether a method's only argument is a context or a stop channel.
func takesStop(args []*summary.Type) bool {
	return len(args) == 2 && (args[1].Class == summary.Chan || args[1].Is(summary.Context))
}

func request(in *summary.Instr, name, subresource string, args []*summary.Type, result *summary.Type) *Call {
	verb, last := verbs[name], args[len(args)-1]
	isOldGet := name == "Get" && len(args) >= 4 && IsObjectKey(args[2]) && args[3].Abstract() // it has no options
	switch {
	case args[0].Is(summary.Lister) && len(args) == 2:
		return &Call{Role: Request, Verb: verb, Style: Lister}
	case len(args) < 3 || !args[1].Is(summary.Context):
		return nil
	case subresource != "":
	case strings.HasPrefix(last.Name, "[]"+client), isOldGet:
		call := &Call{Role: Request, Verb: verb, Style: RuntimeClient, Arg: 2, Apply: name == "Apply"}
		call.Status = strings.HasPrefix(last.Name, "[]"+client+"SubResource")
		if name == "Get" && !call.Status {
			call.Arg = 3
		}
		return call
	}
	if !slices.ContainsFunc(args[2:], func(arg *summary.Type) bool { return isRequestOptions(arg.Named) }) {
		return nil
	}
	call := &Call{Role: Request, Verb: verb, Style: Clientset, Apply: strings.HasPrefix(name, "Apply")}
	if call.Status = subresource != ""; call.Status {
		call.Text = strings.ToLower(subresource)
	}
	// Create(ctx, object, options), and the dynamic client's Apply(ctx, name, object, options)
	for i, arg := range args[:min(len(args), 4)] {
		isSent := arg.Is(summary.Object|summary.ApplyConfiguration) || arg == result
		if i >= 2 && isSent && (i == 2 || subresource == "" || subresource == "Status") {
			call.Arg = i
		}
	}
	return call
}

// IsMetadataField reports whether an object's metadata has a field of that name.
func IsMetadataField(name string) bool { return slices.Contains(metadataNames, name) }

// ReadsOnlyIdentity reports whether a library function that is given an object looks only at what never changes.
func ReadsOnlyIdentity(name string) bool { return Has(name, ReadsIdentity) }
