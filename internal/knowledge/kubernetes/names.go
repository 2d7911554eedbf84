package kubernetes

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// OpenShift is the family of the groups that tell OpenShift from other clusters.
const OpenShift = "openshift.io"

// Family names the groups that a cluster serves all together or not at all.
func Family(group string) string {
	if group == OpenShift || strings.HasSuffix(group, "."+OpenShift) {
		return OpenShift
	}
	return group
}

// IsCRD reports whether the kind is CustomResourceDefinition.
func IsCRD(group, kind string) bool {
	return group == "apiextensions.k8s.io" && kind == "CustomResourceDefinition"
}

// IsReview reports whether objects of the group are questions to the server, which stores nothing.
func IsReview(group string) bool {
	return group == "authentication.k8s.io" || group == "authorization.k8s.io"
}

// IsGrantedByScaffold reports whether the roles that kubebuilder writes beside the generated one, for leader election
// and metrics, or the cluster's own defaults, may allow live requests for the resource.
func IsGrantedByScaffold(group, resource string) bool {
	forElection := resource == "leases" || resource == "events" || resource == "configmaps"
	return IsReview(group) || IsBuiltIn(group) && forElection
}

// Plurals returns the resource names that a kind may have; the usual one comes first.
func Plurals(kind string) []string {
	name := strings.ToLower(kind)
	stem := name[:max(len(name)-1, 0)]
	endsName := func(ending string) bool { return strings.HasSuffix(name, ending) }
	switch {
	case strings.HasSuffix(name, "s") && !strings.ContainsAny(stem[max(len(stem)-1, 0):], "aiosu"):
		return []string{name, name + "es"}
	case slices.ContainsFunc([]string{"s", "x", "ch", "sh"}, endsName):
		greek, latin := strings.TrimSuffix(name, "is")+"es", strings.TrimSuffix(name, "ex")+"ices"
		return []string{name + "es", name, name + "s", greek, latin}
	case strings.HasSuffix(name, "y") && !strings.ContainsAny(stem[max(len(stem)-1, 0):], "aeiou"):
		return []string{stem + "ies", name + "s"}
	}
	return []string{name + "s", name, name + "es"}
}

var (
	versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)
	groupName   = regexp.MustCompile(`^[a-z][a-z0-9-]*(\.[a-z0-9-]+)+$`)
	kindName    = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{2,}$`)
)

// ParseAPI finds the group, and the kind or resource, in a text such as "apps/v1", "Route" or
// "routes.route.openshift.io". The name of a CRD cannot be told from a group's, and is returned as one.
func ParseAPI(text string) (group, name string) {
	text = strings.Trim(strings.TrimPrefix(text, "/apis/"), "./")
	head, rest, _ := strings.Cut(text, "/")
	version, name, _ := strings.Cut(rest, "/")
	switch {
	case versionName.MatchString(head), slices.Contains(servedVerbs, text):
	case groupName.MatchString(head), head != "" && IsBuiltIn(head), versionName.MatchString(version):
		return head, name
	case kindName.MatchString(text):
		return "", text
	}
	return "", ""
}

// servedVerbs are what discovery lists beside the name of a resource.
var servedVerbs = strings.Fields("get list watch create update patch delete deletecollection")

// IsBuiltInName is IsBuiltIn for a name that may start with a resource, or be a kind.
func IsBuiltInName(name string) bool {
	resource, group, _ := strings.Cut(name, ".")
	for _, g := range groups() {
		if g.Kinds[name] != nil {
			return true
		}
	}
	return IsBuiltIn(name) || group != "" && strings.HasSuffix(resource, "s") && IsBuiltIn(group)
}

// Vendor returns the domain that a group lies in.
func Vendor(group string) string {
	labels := strings.Split(group, ".")
	return strings.Join(labels[max(len(labels)-2, 0):], ".")
}

var platforms = []string{
	OpenShift, "gke.io", "tanzu.vmware.com", "eks.amazonaws.com", "vpcresources.k8s.aws", "k3s.cattle.io",
}

// IsPlatform reports whether the group comes with a distribution of Kubernetes, and so with the cluster.
func IsPlatform(group string) bool {
	return slices.ContainsFunc(platforms, func(domain string) bool { return strings.HasSuffix("."+group, "."+domain) })
}

var platformKinds = strings.Fields(`openshift route routes securitycontextconstraints clusterversion clusterversions
	clusteroperator clusteroperators project projects imagestream imagestreams
	deploymentconfig deploymentconfigs consoleplugin consoleplugins`)

// IsPlatformKind reports whether a kind or resource, named without its group, is one that tells OpenShift.
func IsPlatformKind(name string) bool { return slices.Contains(platformKinds, strings.ToLower(name)) }

// TypeOfManifest returns the apiVersion and the kind that the YAML or JSON of an object states, if it is one.
func TypeOfManifest(text string) (apiVersion, kind string) {
	var header struct {
		APIVersion string `yaml:"apiVersion"`
		Kind       string `yaml:"kind"`
	}
	if yaml.Unmarshal([]byte(text), &header) != nil {
		return "", ""
	}
	return header.APIVersion, header.Kind
}
