package library

import "strings"

// Reorders is the Text of a MutateArg call that only changes the order of a slice.
const Reorders = "order"

// The fields of an object that requests treat differently.
const (
	TypeField     = "TypeMeta"
	MetadataField = "ObjectMeta"
	SpecField     = "Spec"
	StatusField   = "Status"
)

// IsObjectField reports whether a field of that name marks its struct as an object.
func IsObjectField(name string) bool {
	switch name {
	case MetadataField, SpecField, StatusField, "Data", "BinaryData", "StringData":
		return true
	}
	return false
}

// IsDesiredMetadata reports whether a field of an object's metadata is for its writers to change.
func IsDesiredMetadata(name string) bool {
	return name == "Labels" || name == "Annotations" || name == "Finalizers" || name == "OwnerReferences"
}

// OnlyNames reports whether a function takes nothing from an object but its name and kind.
func OnlyNames(function string) bool {
	switch function {
	case client + "ObjectKeyFromObject", apiutil + "GVKForObject", metaV1 + "IsControlledBy",
		toolsCache + "MetaNamespaceKeyFunc", toolsCache + "MetaObjectToName":
		return true
	}
	return false
}

// MakesOwnStore reports whether a function makes a store that no informer fills.
func MakesOwnStore(function string) bool {
	name, ok := strings.CutPrefix(function, toolsCache+"New")
	return ok && !strings.Contains(name, "Informer")
}

// KeepsSeconds reports whether a method of a time gives something that changes each second.
func KeepsSeconds(method string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(method, Time), MetaTime) {
	case ".UTC", ".Local", ".In", ".Add", ".Format", ".String", ".Unix", ".UnixMilli", ".UnixNano", ".Rfc3339Copy":
		return true
	}
	return false
}

var objectRows = []row{
	{controllerutil, "AddFinalizer", Call{Role: ChangeFinalizer, Text: "add"}},
	{controllerutil, "RemoveFinalizer", Call{Role: ChangeFinalizer, Text: "remove"}},
	{controllerutil, "ContainsFinalizer", Call{Role: HasFinalizer}},
	{ownerHelpers, "SetControllerReference", Call{Role: SetOwner, Arg: 1, Text: "controller"}},
	{ownerHelpers, "SetOwnerReference", Call{Role: SetOwner, Arg: 1}},
	{metaV1, "NewControllerRef", Call{Role: ControllerRef}},
	{metaV1, "GetControllerOf GetControllerOfNoCopy", Call{Role: ControllerOf}},
	{metaV1, "SetMetaDataAnnotation", Call{Role: SetEntry, Text: "Annotations"}},
	{metaV1, "SetMetaDataLabel", Call{Role: SetEntry, Text: "Labels"}},
	{unstructured, "Unstructured.SetKind Unstructured.SetAPIVersion UnstructuredList.SetKind UnstructuredList.SetAPIVersion", Call{Role: SetKind, Arg: 1, Text: "part"}},
	{schema, "GroupVersion.WithKind GroupVersion.WithResource GroupKind.WithVersion", Call{Role: WithKind}},
	{client, "MergeFrom MergeFromWithOptions StrategicMergeFrom", Call{Role: MergeFrom}},
	{apiMeta, "SetStatusCondition RemoveStatusCondition", Call{Role: SetCondition}},
	{apiMeta, "FindStatusCondition IsStatusConditionTrue IsStatusConditionFalse IsStatusConditionPresentAndEqual", Call{Role: FindCondition}},
	{"slices.", "Contains ContainsFunc", Call{Role: FindCondition}},
	{"maps. golang.org/x/exp/maps.", "Copy", Call{Role: MutateArg, Text: "merge"}},
	{"maps.", "DeleteFunc", Call{Role: MutateArg}},
	{unstructured, "SetNestedField SetNestedMap SetNestedSlice SetNestedStringMap SetNestedStringSlice RemoveNestedField", Call{Role: MutateArg}},
	{"sort.", "Strings Ints Slice SliceStable Sort Stable", Call{Role: MutateArg, Text: Reorders}},
	{"slices. golang.org/x/exp/slices.", "Sort SortFunc SortStableFunc Reverse", Call{Role: MutateArg, Text: Reorders}},
	{"reflect.", "DeepEqual", Call{Role: Equal}},
	{"k8s.io/apimachinery/third_party/forked/golang/reflect.", "Equalities.DeepEqual Equalities.DeepDerivative", Call{Role: Equal}},
	{"maps. slices. bytes. " + metaV1 + "Time. " + labels, "Equal Equals", Call{Role: Equal}},
	{"github.com/google/go-cmp/cmp.", "Equal", Call{Role: Equal, Text: "first"}},
	{metaV1 + "Time. " + reconcile + "Result.", "IsZero", Call{Role: IsZero}},
	{"maps. slices.", "Clone", Call{Role: DeepCopy, Text: "shallow"}},
	{metaV1, "NewTime NewMicroTime", Call{Role: PassThrough}},
	{"k8s.io/utils/ptr. k8s.io/utils/pointer.", "To Bool BoolPtr", Call{Role: PointerTo}},
	{"fmt.", "Sprintf Sprint", Call{Role: Format}},
}

// TriesLock reports whether a method takes a mutex if it is free.
func TriesLock(method string) bool {
	return strings.HasPrefix(method, "sync.") && strings.HasSuffix(method, "Lock")
}
