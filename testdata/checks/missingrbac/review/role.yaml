apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: review}
rules:
  - {apiGroups: [apps.example.com], resources: [widgets], verbs: [list, watch]}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
