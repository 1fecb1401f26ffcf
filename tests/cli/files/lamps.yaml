apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  group: example.com
  names:
    kind: Lamp
    plural: lamps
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
            description: A lamp in a café.
            required:
            - watts
            properties:
              watts:
                type: integer
                maximum: 100
              firmware:
                type: string
                maxLength: 40
              socket:
                type: string
                maxLength: 8
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: the socket cannot change
  - name: v1alpha1
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        type: object
