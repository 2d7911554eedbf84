apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: manager-role
rules:
  - {apiGroups: [apps.example.com], resources: [widgets], verbs: [list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
