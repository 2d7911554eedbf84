package library

// Reorders is the Text of a MutateArg call that only changes the order of a slice.
const Reorders = "order"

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
