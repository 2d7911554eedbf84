package library

import (
	"slices"
	"strings"
)

func words(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

var builtInGroups = words(`apps batch policy autoscaling extensions admissionregistration.k8s.io apiextensions.k8s.io
	apiregistration.k8s.io authentication.k8s.io authorization.k8s.io certificates.k8s.io coordination.k8s.io discovery.k8s.io
	events.k8s.io flowcontrol.apiserver.k8s.io internal.apiserver.k8s.io networking.k8s.io node.k8s.io rbac.authorization.k8s.io
	resource.k8s.io scheduling.k8s.io storage.k8s.io storagemigration.k8s.io`)

// IsBuiltIn reports whether kube-apiserver itself serves the group.
func IsBuiltIn(group string) bool { return group == "" || builtInGroups[group] }

// Beta APIs have been off by default since Kubernetes 1.24; older ones, which were on, are not listed.
var offByDefaultBetas = words(`admissionregistration.k8s.io/ValidatingAdmissionPolicy admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding
	admissionregistration.k8s.io/MutatingAdmissionPolicy admissionregistration.k8s.io/MutatingAdmissionPolicyBinding
	networking.k8s.io/ServiceCIDR networking.k8s.io/IPAddress storage.k8s.io/VolumeAttributesClass coordination.k8s.io/LeaseCandidate
	certificates.k8s.io/ClusterTrustBundle certificates.k8s.io/PodCertificateRequest resource.k8s.io storagemigration.k8s.io`)

// IsOffByDefault reports whether a built-in API has to be turned on with --runtime-config.
func IsOffByDefault(group, version, kind string) bool {
	return IsBuiltIn(group) && (strings.Contains(version, "alpha") ||
		strings.Contains(version, "beta") && (offByDefaultBetas[group] || offByDefaultBetas[group+"/"+kind]))
}

// Family names the groups that a cluster serves all together or not at all.
func Family(group string) string {
	if group == OpenShift || strings.HasSuffix(group, "."+OpenShift) {
		return OpenShift
	}
	return group
}

// OpenShift is the family of the groups that tell OpenShift from other clusters.
const OpenShift = "openshift.io"

var withoutGeneration = words(`Secret ConfigMap Service Namespace Node ServiceAccount PersistentVolume PersistentVolumeClaim Endpoints
	ResourceQuota LimitRange Role RoleBinding ClusterRole ClusterRoleBinding Lease StorageClass`)

// HasNoGeneration reports whether metadata.generation stays 0 for the kind.
func HasNoGeneration(group, kind string) bool { return IsBuiltIn(group) && withoutGeneration[kind] }

var withStatusSubresource = words(`Pod Service Node Namespace PersistentVolume PersistentVolumeClaim ReplicationController ResourceQuota
	Deployment StatefulSet DaemonSet ReplicaSet Job CronJob Ingress PodDisruptionBudget HorizontalPodAutoscaler
	CustomResourceDefinition CertificateSigningRequest APIService VolumeAttachment`)

// HasStatusSubresource reports whether a built-in kind has one.
func HasStatusSubresource(group, kind string) bool {
	return IsBuiltIn(group) && withStatusSubresource[kind]
}

// IsPlentiful reports whether a cluster holds so many of the kind that caching them all hurts.
func IsPlentiful(group, kind string) bool {
	return group == "" && (kind == "Secret" || kind == "ConfigMap" || kind == "Pod")
}

// IsCRD reports whether the kind is CustomResourceDefinition.
func IsCRD(group, kind string) bool {
	return group == "apiextensions.k8s.io" && kind == "CustomResourceDefinition"
}

// IsReview reports whether objects of the group are questions to the server, which stores nothing.
func IsReview(group string) bool {
	return group == "authentication.k8s.io" || group == "authorization.k8s.io"
}

// IsEvent reports whether the kind is a Kubernetes Event, which is written for people to read.
func IsEvent(group, kind string) bool { return IsBuiltIn(group) && kind == "Event" }

// InClientGoScheme reports whether client-go's scheme registers the package's types.
func InClientGoScheme(pkg string) bool { return strings.HasPrefix(pkg, "k8s.io/api/") }

var immutableFields = map[string][]string{
	"Secret":                {"Type", "Immutable"},
	"ConfigMap":             {"Immutable"},
	"Service":               {"Spec.ClusterIP", "Spec.ClusterIPs"},
	"Deployment":            {"Spec.Selector"},
	"DaemonSet":             {"Spec.Selector"},
	"ReplicaSet":            {"Spec.Selector"},
	"StatefulSet":           {"Spec.Selector", "Spec.ServiceName", "Spec.VolumeClaimTemplates", "Spec.PodManagementPolicy"},
	"Job":                   {"Spec"},
	"Pod":                   {"Spec"},
	"PersistentVolumeClaim": {"Spec"},
	"RoleBinding":           {"RoleRef"},
	"ClusterRoleBinding":    {"RoleRef"},
	"StorageClass":          {"Provisioner", "Parameters", "ReclaimPolicy", "VolumeBindingMode"},
	"PriorityClass":         {"Value", "PreemptionPolicy"},
	"EndpointSlice":         {"AddressType"},
}

// IsImmutable reports whether a field of a built-in kind, given as a Go path, is set only on creation.
func IsImmutable(group, kind, path string) bool {
	return IsBuiltIn(group) && slices.ContainsFunc(immutableFields[kind], func(field string) bool {
		return path == field || strings.HasPrefix(path, field+".")
	})
}

// Plurals returns the resource names that a kind may have; the usual one comes first.
func Plurals(kind string) []string {
	name := strings.ToLower(kind)
	stem := name[:max(len(name)-1, 0)]
	switch {
	case strings.HasSuffix(name, "s") && !strings.ContainsAny(stem[max(len(stem)-1, 0):], "aiosu"):
		return []string{name, name + "es"}
	case strings.HasSuffix(name, "s"), strings.HasSuffix(name, "x"), strings.HasSuffix(name, "ch"), strings.HasSuffix(name, "sh"):
		return []string{name + "es", name, name + "s", strings.TrimSuffix(name, "is") + "es", strings.TrimSuffix(name, "ex") + "ices"}
	case strings.HasSuffix(name, "y") && !strings.ContainsAny(stem[max(len(stem)-1, 0):], "aeiou"):
		return []string{stem + "ies", name + "s"}
	}
	return []string{name + "s", name, name + "es"}
}

// GroupOfPackage returns the group and version of one of Kubernetes' own API packages, by its path.
func GroupOfPackage(pkg string) (group, version string, known bool) {
	rest, ok := strings.CutPrefix(pkg, "k8s.io/api/")
	group, version, _ = strings.Cut(rest, "/")
	switch {
	case !ok:
		return "", "", false
	case group == "core":
		return "", version, true
	}
	for _, suffix := range []string{"", ".k8s.io", ".authorization.k8s.io", ".apiserver.k8s.io"} {
		if builtInGroups[group+suffix] {
			return group + suffix, version, true
		}
	}
	return "", "", false
}

// IsGrantedByScaffold reports whether the roles that kubebuilder writes beside the generated one, for leader election
// and metrics, or the cluster's own defaults, may allow live requests for the resource.
func IsGrantedByScaffold(group, resource string) bool {
	return IsReview(group) || IsBuiltIn(group) && (resource == "leases" || resource == "events" || resource == "configmaps")
}
