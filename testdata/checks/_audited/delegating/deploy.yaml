apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: operand
rules:
  - {apiGroups: [""], resources: [services], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: manager
rules:
  - {apiGroups: [apps.example.com], resources: [widgets], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: manager
roleRef: {kind: ClusterRole, name: manager}
subjects: [{kind: ServiceAccount, name: manager}]
---
kind: Deployment
spec: {template: {spec: {containers: [{name: kube-rbac-proxy}]}}}
