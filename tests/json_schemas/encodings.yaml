# One field for each way in which the dialect of CRDs and JSON Schema differ.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: samples.json-schema.example.com
spec:
  group: json-schema.example.com
  names: {kind: Sample, plural: samples}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata:
            type: object
            properties:
              name: {type: string, maxLength: 8}
          status:
            type: object
            required: [a]
            properties:
              a: {type: string}
          spec:
            type: object
            properties:
              exclusive: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 2, exclusiveMaximum: true}
              intOrString:
                x-kubernetes-int-or-string: true
                anyOf: [{type: integer}, {type: string}]
                maximum: 1
                pattern: '^(?i)[[:alpha:]]\z'
              bareNullableEnum: {type: string, nullable: true, enum: [a]}
              nullableEnum: {type: string, nullable: true, allOf: [{enum: [a]}]}
              set: {type: array, items: {type: string}, x-kubernetes-list-type: set}
              defaultedItems: {type: array, items: {type: string, default: a}}
              anyItems: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
              guardedItems:
                type: array
                items: {x-kubernetes-preserve-unknown-fields: true, default: null is not allowed in this list}
                allOf: [{items: {not: {enum: [null is not allowed in this list]}}}]
              map: {type: object, additionalProperties: {type: integer}}
              empty: {type: object}
              open:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  a: {type: object}
              embedded: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              requiredFields:
                type: object
                required: [a, b]
                properties:
                  a: {type: string, default: a}
                  b: {type: integer, nullable: true}
              oneOf:
                type: object
                properties:
                  a: {type: string}
                  b: {type: integer, nullable: true}
                oneOf: [{required: [a]}, {required: [b]}]
              oneSet:
                type: object
                properties:
                  a: {type: string}
                  b: {type: integer, nullable: true}
                oneOf:
                - not: {properties: {a: {not: {}}}}
                - not: {properties: {b: {not: {}}}}
              union:
                type: object
                properties:
                  a: {type: string, enum: [a, b], default: b}
                  b: {type: integer, nullable: true}
                allOf:
                - anyOf: [{required: [b], properties: {b: {minimum: 1}}}, {not: {properties: {a: {enum: [a]}}}}]
                - anyOf: [{properties: {b: {not: {}}}}, {not: {properties: {a: {enum: [b]}}}}]
              severalTypes:
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  a: {type: string}
                anyOf:
                - {multipleOf: 1, minLength: 1, maxLength: 0, minItems: 1, maxItems: 0, minProperties: 1, maxProperties: 0, not: {enum: [true, false]}}
                - {required: [a], minimum: 1, maximum: 0, minLength: 1, maxLength: 0, minItems: 1, maxItems: 0, not: {enum: [true, false]}}
              byte: {type: string, format: byte}
              date: {type: string, format: date}
              dateTime: {type: string, format: date-time}
              duration: {type: string, format: duration}
              ipv4: {type: string, format: ipv4}
              ipv6: {type: string, format: ipv6}
              cidr: {type: string, format: cidr}
              uuid: {type: string, format: uuid}
              email: {type: string, format: email}
              uri: {type: string, format: uri}
