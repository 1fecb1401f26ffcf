# From 1.36 the server refuses every number in `wide`, `half` and `low`: the bound does not fit the format.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Thing, plural: things}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          wide: {type: integer, format: int32, maximum: 4294967295}
          half: {type: integer, minimum: 0.5}
          low: {type: integer, format: int64, minimum: -9223372036854775808}
          count: {type: integer, format: int64}
          ratio: {type: number, format: float}
          price: {type: number, multipleOf: 0.01}
