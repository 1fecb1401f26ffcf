# Before 1.34 an object with `note: null` differs from itself.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pins.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pin, plural: pins}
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
            properties:
              other: {type: integer}
              fixed:
                type: object
                x-kubernetes-validations: [{rule: self == oldSelf}]
                properties: {note: {type: string, nullable: true}}
              same:
                type: object
                x-kubernetes-validations: [{rule: self == self}]
                properties: {note: {type: string, nullable: true}}
              parent:
                type: object
                x-kubernetes-validations: [{rule: self.kid == oldSelf.kid}]
                properties:
                  other: {type: integer}
                  kid: {type: object, properties: {note: {type: string, nullable: true}}}
