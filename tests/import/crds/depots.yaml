# Every kind of value, limit and union, in two versions.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: depots.import.example.com
  labels: {team: storage}
  annotations: {controller-gen.kubebuilder.io/version: v0.19.0, example.com/owner: ops}
spec:
  group: import.example.com
  scope: Cluster
  names: {kind: Depot, plural: depots, singular: onedepot, listKind: Depots, shortNames: [dp], categories: [all]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
    selectableFields: [{jsonPath: .spec.protocol}]
    additionalPrinterColumns:
    - {name: Protocol, type: string, jsonPath: .spec.protocol, priority: 1, description: How it is reached.}
    - {name: Gone, type: integer, format: int32, jsonPath: .status.gone}
    schema:
      openAPIV3Schema:
        description: A place to keep things.
        type: object
        required: [spec]
        x-kubernetes-validations:
        - rule: self.metadata.name != 'default'
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 40}}}
          spec:
            description: What the depot should be.
            type: object
            required: [name, replicas, nothing]
            x-kubernetes-validations:
            - rule: "!has(self.weight) || self.replicas != 7"
              message: seven have no weight
              messageExpression: "'not ' + self.name"
              reason: FieldValueForbidden
              fieldPath: .weight
            properties:
              name: {type: string, minLength: 1, maxLength: 63, pattern: '^[a-z]\w*$', example: main, title: Name}
              replicas: {type: integer, format: int32, minimum: 0, default: 1}
              nothing: {type: string, nullable: true}
              port: {type: integer, minimum: 1, maximum: 65535}
              percent: {type: integer, format: int64, minimum: 0, maximum: 101, exclusiveMaximum: true, multipleOf: 5}
              offset: {type: integer, minimum: -40, maximum: 40, enum: [-40, 0, 40]}
              bytes: {type: integer, format: uint32, minimum: 0}
              large: {type: integer, default: 5000000000, x-kubernetes-validations: [{rule: self >= 2, message: too small}]}
              weight: {type: number, minimum: 0, maximum: 2.5}
              step: {type: number, multipleOf: 2, minimum: -10, maximum: 10}
              enabled: {type: boolean, default: true, nullable: true}
              protocol: {type: string, enum: [TCP, UDP], default: TCP, x-kubernetes-validations: [{rule: self == oldSelf}]}
              since: {type: string, format: date-time, externalDocs: {url: "https://example.com/time"}}
              target: {x-kubernetes-int-or-string: true, maxLength: 15, anyOf: [{type: integer}, {type: string}]}
              tags: {type: array, x-kubernetes-list-type: set, maxItems: 8, default: [a], items: {type: string, maxLength: 9, description: A word.}}
              gaps: {type: array, items: {type: integer, nullable: true}}
              labels: {type: object, maxProperties: 4, x-kubernetes-map-type: atomic, additionalProperties: {type: array, items: {type: number}}}
              shelves: &shelves
                type: array
                maxItems: 4
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, side]
                items:
                  description: One row of boxes.
                  type: object
                  required: [name]
                  properties:
                    name: {type: string, description: Unique on its side.}
                    side: {type: string, enum: [left, far-right], default: left}
              spare:
                type: object
                required: [name]
                default: {name: spare}
                properties:
                  name: {type: string, description: Any name.}
                  side: {type: string, enum: [left, far-right], default: left}
              anything: {x-kubernetes-preserve-unknown-fields: true}
              settings: {type: object, x-kubernetes-preserve-unknown-fields: true}
              partly: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: boolean}}}
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              marker: {type: object}
              source:
                type: object
                oneOf: [{required: [git]}, {required: [url]}]
                properties:
                  git: {type: object, required: [repo], properties: {repo: {type: string}}}
                  url: {type: string, maxLength: 99, description: An address.}
              match:
                type: object
                oneOf: [{not: {anyOf: [{required: [exact]}, {required: [prefix]}]}}, {required: [exact]}, {required: [prefix]}]
                properties:
                  exact: {type: string}
                  prefix: {type: string}
                  ignoreCase: {type: boolean}
              contact:
                type: object
                anyOf: [{required: [mail]}, {required: [phone]}]
                properties: {mail: {type: string}, phone: {type: string}}
              disk:
                type: object
                required: [kind]
                oneOf:
                - {properties: {kind: {enum: [Local]}}, required: [path]}
                - {properties: {kind: {enum: [Cloud]}}}
                properties:
                  kind: {type: string, description: Where it is.}
                  path: {type: string}
                  size: {type: integer, format: int32}
              filter:
                type: object
                required: [type]
                x-kubernetes-validations:
                - {rule: "self.type == 'Delay' ? has(self.delay) : !has(self.delay)", message: only Delay has delay}
                - {rule: "!(has(self.mirrorTo) && self.type != 'Mirror')"}
                properties:
                  type: {type: string, enum: [Delay, Mirror, Drop]}
                  delay: {type: integer, format: int32}
                  mirrorTo: {type: string}
              address: {type: string, anyOf: [{format: ipv4}, {pattern: "^host-"}]}
          status:
            type: object
            default: {replicas: 0}
            properties:
              replicas: {type: integer, format: int32}
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    deprecationWarning: use v1
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {shelves: *shelves}}
          status:
            type: object
            properties:
              replicas: {type: integer, format: int32}
