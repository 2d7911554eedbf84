apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: caches.caches.example.com
spec:
  group: caches.example.com
  names: {kind: Cache, plural: caches}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: "!self.secure || has(self.authority)"
              properties:
                authority: {type: string}
                port: {type: integer}
                weight: {type: integer}
                secure: {type: boolean, default: false}
                size: {type: integer, default: 1}
                zone: {type: string}
