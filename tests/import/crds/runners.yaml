# Kubernetes' own types, as controller-gen spells them, in two kinds that share a spec.
apiVersion: v1
kind: List
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: runners.import.example.com}
  spec:
    group: import.example.com
    scope: Namespaced
    names: {kind: Runner, plural: runners}
    versions: &versions
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                selector:
                  description: Which pods.
                  type: object
                  x-kubernetes-map-type: atomic
                  properties:
                    matchLabels: {type: object, maxProperties: 9, additionalProperties: {type: string}}
                    matchExpressions:
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string, maxLength: 63}
                          operator: {type: string}
                          values: {type: array, items: {type: string}}
                resources:
                  type: object
                  properties:
                    limits: &quantities
                      type: object
                      additionalProperties:
                        x-kubernetes-int-or-string: true
                        anyOf: [{type: integer}, {type: string}]
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    requests: *quantities
                token:
                  type: object
                  required: [key]
                  x-kubernetes-map-type: atomic
                  properties:
                    key: {type: string}
                    name: {type: string, default: ""}
                    optional: {type: boolean}
                tolerations:
                  type: array
                  items:
                    type: object
                    properties:
                      key: {type: string}
                      operator: {type: string}
                      value: {type: string}
                      effect: {type: string}
                      tolerationSeconds: {type: integer, format: int64}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [lastTransitionTime, message, reason, status, type]
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string, maxLength: 32768}
                      observedGeneration: {type: integer, format: int64, minimum: 0}
                      reason: {type: string, minLength: 1, maxLength: 1024, pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      type: {type: string, maxLength: 316, pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$'}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: sharedrunners.import.example.com}
  spec:
    group: import.example.com
    scope: Cluster
    names: {kind: SharedRunner, plural: sharedrunners}
    versions: *versions
