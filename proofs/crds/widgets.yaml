apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.proofs.example.com
spec:
  group: proofs.example.com
  names: {kind: Widget, listKind: WidgetList, plural: widgets, singular: widget}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                message: {type: string}
                secretName: {type: string}
                paused: {type: boolean}
                owner:
                  type: object
                  properties:
                    name: {type: string}
            status:
              type: object
              properties:
                phase: {type: string}
                message: {type: string}
                syncs: {type: integer, format: int64}
                lastChecked: {type: string, format: date-time}
