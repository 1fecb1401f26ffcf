apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps, singular: light}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {scale: {specReplicasPath: .spec.bound, statusReplicasPath: .status.b}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              bound: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 9, multipleOf: 3}
              cast: {type: number, multipleOf: 2.5}
              length: {type: string, minLength: 1, maxLength: 9, pattern: ^a, format: uuid}
              listed: {type: string, enum: [b, a]}
              fewer: {type: string, enum: [a]}
              nullable: {type: string}
              retyped: {type: integer}
              defaulted: {type: string, default: a}
              merged: {type: array, items: {type: string}, maxItems: 2, x-kubernetes-list-type: set}
              atomic: {type: object, properties: {a: {type: string}, b: {type: string}}, x-kubernetes-map-type: atomic, required: [a]}
              union: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
              ruled: {type: string, x-kubernetes-validations: [{rule: "self != ''"}, {rule: self == oldSelf}]}
