apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps, singular: lamp, shortNames: [l]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {scale: {specReplicasPath: .spec.bound, statusReplicasPath: .status.a}}
    selectableFields: [{jsonPath: .spec.listed}]
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              bound: {type: integer}
              cast: {type: number}
              length: {type: string}
              listed: {type: string}
              fewer: {type: string, enum: [a, b]}
              nullable: {type: string, nullable: true}
              retyped: {type: string}
              defaulted: {type: string}
              gone: {type: string}
              merged: {type: array, items: {type: string}}
              atomic: {type: object, properties: {a: {type: string}, b: {type: string}}}
              union: {type: object, properties: {a: {type: string}, b: {type: string}}}
              ruled: {type: string}
