apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tickets.marked.example.com}
spec:
  group: marked.example.com
  names: {kind: Ticket, plural: tickets}
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true}
