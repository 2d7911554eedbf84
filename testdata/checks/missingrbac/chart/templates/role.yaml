apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Name }}
rules:
  - {apiGroups: [apps.example.com], resources: [widgets], verbs: [list, watch]}
  {{- toYaml .Values.extraRules | nindent 2 }}
