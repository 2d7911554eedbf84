package library

import "github.com/opvet/opvet/internal/knowledge/kubernetes"

// Forwarders to package kubernetes, for the callers that have not moved to it yet.
var (
	IsBuiltIn           = kubernetes.IsBuiltIn
	IsOffByDefault      = kubernetes.IsOffByDefault
	Family              = kubernetes.Family
	IsCRD               = kubernetes.IsCRD
	IsReview            = kubernetes.IsReview
	InClientGoScheme    = kubernetes.InClientGoScheme
	Plurals             = kubernetes.Plurals
	GroupOfPackage      = kubernetes.GroupOfPackage
	IsGrantedByScaffold = kubernetes.IsGrantedByScaffold
	ParseAPI            = kubernetes.ParseAPI
	IsBuiltInName       = kubernetes.IsBuiltInName
	Vendor              = kubernetes.Vendor
	IsPlatform          = kubernetes.IsPlatform
	IsPlatformKind      = kubernetes.IsPlatformKind
)

// OpenShift is kubernetes.OpenShift.
const OpenShift = kubernetes.OpenShift

func has(group, kind string, test func(*kubernetes.Kind) bool) bool {
	known := kubernetes.Lookup(group, kind)
	return known != nil && test(known)
}

// HasNoGeneration is kinds.Kind.HasNoGeneration.
func HasNoGeneration(group, kind string) bool {
	return has(group, kind, func(k *kubernetes.Kind) bool { return k.Generation == "" })
}

// IsPlentiful is kinds.Kind.IsPlentiful.
func IsPlentiful(group, kind string) bool {
	return has(group, kind, func(k *kubernetes.Kind) bool { return k.Plentiful })
}

// HoldsSettings is kinds.Kind.HoldsSettings.
func HoldsSettings(group, kind string) bool {
	return has(group, kind, func(k *kubernetes.Kind) bool { return k.Settings })
}

// IsEvent is kinds.Kind.IsEvent.
func IsEvent(group, kind string) bool { return IsBuiltIn(group) && kind == "Event" }

// IsImmutable is kinds.Kind.IsImmutable.
func IsImmutable(group, kind, path string) bool {
	return has(group, kind, func(k *kubernetes.Kind) bool { return k.IsImmutable(path) })
}
