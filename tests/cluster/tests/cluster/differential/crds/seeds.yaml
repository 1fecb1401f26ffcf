# Valid CRDs that between them use every feature, for the edits to start from.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fleets.check.example.com}
spec:
  group: check.example.com
  names: {kind: Fleet, plural: fleets, shortNames: [fl]}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      additionalPrinterColumns:
        - {name: Replicas, type: integer, jsonPath: .spec.replicas}
      selectableFields:
        - {jsonPath: .spec.mode}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 20}
            spec:
              type: object
              required: [replicas]
              x-kubernetes-validations:
                - {rule: "!has(self.limit) || self.replicas <= self.limit", message: too many}
              properties:
                replicas: {type: integer, format: int32, minimum: 0, maximum: 100, default: 1}
                limit: {type: integer}
                load: {type: number, minimum: 0, maximum: 1}
                mode:
                  type: string
                  enum: [web, batch]
                  default: web
                  x-kubernetes-validations: [{rule: self == oldSelf}]
                surge:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                tags:
                  type: object
                  maxProperties: 16
                  additionalProperties:
                    type: string
                    maxLength: 63
                    x-kubernetes-validations: [{rule: "self.matches('^[a-z]*$')"}]
                hosts:
                  type: array
                  maxItems: 100
                  x-kubernetes-list-type: set
                  items: {type: string, maxLength: 253, pattern: "^[a-z.]+$"}
                  x-kubernetes-validations: [{rule: "self.all(h, !h.contains('..'))"}]
                ports:
                  type: array
                  maxItems: 32
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, protocol]
                  x-kubernetes-validations:
                    - {rule: "self.all(a, self.exists_one(b, a.name == b.name))"}
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 15}
                      protocol: {type: string, default: TCP}
                      port: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}
            status:
              type: object
              properties:
                replicas: {type: integer}
                since: {type: string, format: date-time}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: crates.check.k8s.io
  annotations: {api-approved.kubernetes.io: unapproved}
spec:
  group: check.k8s.io
  names: {kind: Crate, plural: crates}
  scope: Cluster
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {namespace: tests, name: absent, path: /convert}
  versions:
    - name: v1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: use v2
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
    - name: v2
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          anyOf:
            - required: [spec]
            - properties: {list: {items: {minLength: 1}}}
          properties:
            list: {type: array, items: {type: string, nullable: true}}
            spec:
              type: object
              oneOf: [{required: [name]}, {required: [template]}]
              properties:
                name: {type: string}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                retry:
                  type: object
                  default: {count: 3}
                  x-kubernetes-map-type: atomic
                  x-kubernetes-validations:
                    - {rule: self.count < 10, fieldPath: .count, reason: FieldValueForbidden}
                  properties:
                    count: {type: integer, default: 3}
                    pause: {type: string, format: duration}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    kind: {type: string}
                    apiVersion: {type: string}
                    metadata:
                      type: object
                      properties:
                        name: {type: string}
                        labels: {type: object, additionalProperties: {type: string}}
                        finalizers: {type: array, items: {type: string}}
                    data: {type: string, format: byte}
