package kubernetes

import "slices"

// made lists, for a kind as kubectl names it, the built-in kinds that are made for its objects and that
// show in their status.
var made = map[string][]string{
	"Deployment.apps":             {"ReplicaSet", "Pod"},
	"ReplicaSet.apps":             {"Pod"},
	"StatefulSet.apps":            {"Pod", "PersistentVolumeClaim", "ControllerRevision"},
	"DaemonSet.apps":              {"Pod", "ControllerRevision"},
	"Job.batch":                   {"Pod"},
	"CronJob.batch":               {"Job"},
	"PersistentVolumeClaim":       {"PersistentVolume"},
	"Certificate.cert-manager.io": {"Secret"},
}

// Announces reports whether an object of the first kind changes when one of a built-in kind appears for it.
func Announces(kind, builtIn string) bool { return slices.Contains(made[kind], builtIn) }

// bound lists the built-in kinds that the control plane names in the spec of another, once they exist.
var bound = map[string][]string{
	"Pod":                   {"Node", "ServiceAccount"},
	"PersistentVolumeClaim": {"PersistentVolume"},
	"PersistentVolume":      {"PersistentVolumeClaim"},
	"VolumeAttachment":      {"Node", "PersistentVolume"},
}

// IsBoundTo reports whether the spec of a built-in kind names only existing objects of another.
func IsBoundTo(kind, other string) bool { return slices.Contains(bound[kind], other) }

// ComesWithCluster reports whether the objects of a group are made when the cluster is installed.
func ComesWithCluster(group string) bool { return group == "config."+OpenShift }
