package kubernetes

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// builtInName returns the name of a Go type of the built-in API without its package, or "".
func builtInName(named string) string {
	if pkg, name := summary.SplitName(named); InClientGoScheme(pkg) {
		return name
	}
	return ""
}

// telltales give, for a type, the ways to fields that the API server always fills in and that code
// seldom sets, each with the type that has the field.
var telltales = map[string][]struct{ owner, path string }{
	"Container":       {{"Container", "TerminationMessagePath"}},
	"ContainerPort":   {{"ContainerPort", "Protocol"}},
	"EnvVar":          {{"ObjectFieldSelector", "ValueFrom.FieldRef.APIVersion"}},
	"Probe":           {{"Probe", "SuccessThreshold"}, {"Probe", "TimeoutSeconds"}, {"Probe", "FailureThreshold"}},
	"PodSpec":         {{"PodSpec", "SchedulerName"}},
	"PodTemplateSpec": {{"PodSpec", "Spec.SchedulerName"}},
	"DeploymentSpec":  {{"PodSpec", "Template.Spec.SchedulerName"}},
	"StatefulSetSpec": {{"PodSpec", "Template.Spec.SchedulerName"}},
	"DaemonSetSpec":   {{"PodSpec", "Template.Spec.SchedulerName"}},
	"JobSpec":         {{"PodSpec", "Template.Spec.SchedulerName"}},
	"CronJobSpec":     {{"PodSpec", "JobTemplate.Spec.Template.Spec.SchedulerName"}},
	"Deployment":      {{"PodSpec", "Spec.Template.Spec.SchedulerName"}},
	"StatefulSet":     {{"PodSpec", "Spec.Template.Spec.SchedulerName"}},
	"DaemonSet":       {{"PodSpec", "Spec.Template.Spec.SchedulerName"}},
	"Service":         {{"ServiceSpec", "Spec.SessionAffinity"}},
	"ServiceSpec":     {{"ServiceSpec", "SessionAffinity"}, {"ServiceSpec", "InternalTrafficPolicy"}},
	"ServicePort":     {{"ServicePort", "Protocol"}, {"ServicePort", "TargetPort"}},
	"Volume": {
		{"SecretVolumeSource", "VolumeSource.Secret.DefaultMode"},
		{"ConfigMapVolumeSource", "VolumeSource.ConfigMap.DefaultMode"},
	},
}

// Default is a field that the server fills in.
type Default struct {
	summary.Field
	// Path leads to it, and ends with its name.
	Path []string
}

// DefaultsIn lists some of the fields in a Go type that the server fills in.
func DefaultsIn(named string) (defaults []Default) {
	for _, telltale := range telltales[builtInName(named)] {
		path := strings.Split(telltale.path, ".")
		field := summary.Field{Owner: PackageOfGroup("", "v1") + "." + telltale.owner, Name: path[len(path)-1]}
		defaults = append(defaults, Default{field, path})
	}
	return defaults
}

// HoldsQuantity reports whether a Go type is one of those that hold amounts of resources.
func HoldsQuantity(named string) bool {
	return slices.Contains([]string{
		"ResourceList", "ResourceRequirements", "VolumeResourceRequirements", "ResourceQuotaSpec",
		"PersistentVolumeClaimSpec", "LimitRangeSpec",
	}, builtInName(named))
}

// alwaysSet lists the pointers and maps that the server defaults, or without which it refuses an object.
var alwaysSet = map[string][]string{
	"PodSpec":                   {"SecurityContext", "TerminationGracePeriodSeconds", "EnableServiceLinks", "Priority"},
	"ServiceSpec":               {"InternalTrafficPolicy", "IPFamilyPolicy"},
	"DeploymentSpec":            {"Replicas", "Selector", "RevisionHistoryLimit", "ProgressDeadlineSeconds"},
	"ReplicaSetSpec":            {"Replicas", "Selector"},
	"ReplicationControllerSpec": {"Replicas", "Selector", "Template"},
	"DaemonSetSpec":             {"Selector", "RevisionHistoryLimit"},
	"StatefulSetSpec":           {"Replicas", "Selector", "RevisionHistoryLimit", "PersistentVolumeClaimRetentionPolicy"},
	"JobSpec":                   {"Parallelism", "BackoffLimit", "Selector", "CompletionMode", "Suspend"},
	"CronJobSpec":               {"Suspend", "SuccessfulJobsHistoryLimit", "FailedJobsHistoryLimit"},
	"PersistentVolumeSpec":      {"VolumeMode", "Capacity"},
	"PersistentVolumeClaimSpec": {"VolumeMode"},

	"HorizontalPodAutoscalerSpec": {"MinReplicas"},
	"VolumeResourceRequirements":  {"Requests"},
}

// IsAlwaysSet reports whether a field of a built-in type is never nil in a stored object.
func IsAlwaysSet(field summary.Field) bool {
	return slices.Contains(alwaysSet[builtInName(field.Owner)], field.Name)
}

// alwaysHas lists the maps of a kind that its validation requires, or that Kubernetes puts entries in.
var alwaysHas = map[string][]string{
	"Namespace":             {"Labels"},
	"Node":                  {"Labels", "Annotations", "Status.Capacity", "Status.Allocatable"},
	"Deployment":            {"Annotations", "Spec.Template.Labels"},
	"DaemonSet":             {"Annotations", "Spec.Template.Labels"},
	"StatefulSet":           {"Spec.Template.Labels"},
	"ReplicaSet":            {"Spec.Template.Labels"},
	"Job":                   {"Labels", "Spec.Template.Labels"},
	"PersistentVolumeClaim": {"Spec.Resources.Requests"},
}

// AlwaysHas reports whether the objects of a built-in kind have entries in the map at a path.
func AlwaysHas(kind, path string) bool { return slices.Contains(alwaysHas[kind], path) }

// IsWriteOnly reports whether the server moves what it is sent at a path of a built-in kind elsewhere.
func IsWriteOnly(kind, path string) bool { return kind == "Secret" && path == "StringData" }

// TemplateOf returns the Go type from which workloads make the objects of a built-in kind, or "".
func TemplateOf(kind string) string {
	if kind == "Pod" {
		return PackageOfGroup("", "v1") + ".PodTemplateSpec"
	}
	return ""
}

// LacksMergeKey reports whether even a strategic merge patch replaces the list at a path of a built-in kind whole.
func LacksMergeKey(kind, path string) bool {
	return kind == "Node" && path == "Spec.Taints" || kind == "Pod" && path == "Spec.Tolerations"
}

// IsSharedList reports whether the kubelet or the control plane changes the list at a path of a built-in kind.
func IsSharedList(kind, path string) bool {
	return kind == "Node" && path == "Spec.Taints" || (kind == "Node" || kind == "Pod") && path == "Status.Conditions"
}

// RunsOnce reports whether the objects of a built-in kind are replaced, and not changed, to run something else.
func RunsOnce(kind string) bool { return kind == "Pod" || kind == "Job" }

// PatchesFinalizers reports whether a text is part of a patch to an object's finalizers.
func PatchesFinalizers(text string) bool {
	return strings.Contains(text, "/metadata/finalizers") || strings.Contains(text, `"finalizers"`) || text == "finalizers"
}
