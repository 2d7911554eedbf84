apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: quota-cleaner
rules:
  - apiGroups: [""]
    resources: [limitranges, resourcequotas]
    verbs: [delete]
