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

// telltales give, for a type, the way to a field that the API server always fills in and that code
// seldom sets, with the type that has the field.
var telltales = map[string]struct{ owner, path string }{
	"Container":       {"Container", "TerminationMessagePath"},
	"PodSpec":         {"PodSpec", "SchedulerName"},
	"PodTemplateSpec": {"PodSpec", "Spec.SchedulerName"},
	"DeploymentSpec":  {"PodSpec", "Template.Spec.SchedulerName"},
	"StatefulSetSpec": {"PodSpec", "Template.Spec.SchedulerName"},
	"DaemonSetSpec":   {"PodSpec", "Template.Spec.SchedulerName"},
	"JobSpec":         {"PodSpec", "Template.Spec.SchedulerName"},
	"CronJobSpec":     {"PodSpec", "JobTemplate.Spec.Template.Spec.SchedulerName"},
	"ServiceSpec":     {"ServiceSpec", "SessionAffinity"},
	"ServicePort":     {"ServicePort", "Protocol"},
}

// DefaultIn returns the path to a field of a Go type that the server fills in, and the type that
// has that field. The path is nil if none is known.
func DefaultIn(named string) (owner string, path []string) {
	telltale, ok := telltales[builtInName(named)]
	if !ok {
		return "", nil
	}
	return PackageOfGroup("", "v1") + "." + telltale.owner, strings.Split(telltale.path, ".")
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

// RunsOnce reports whether the objects of a built-in kind are replaced, and not changed, to run something else.
func RunsOnce(kind string) bool { return kind == "Pod" || kind == "Job" }

// PatchesFinalizers reports whether a text is part of a patch to an object's finalizers.
func PatchesFinalizers(text string) bool {
	return strings.Contains(text, "/metadata/finalizers") || strings.Contains(text, `"finalizers"`) || text == "finalizers"
}
