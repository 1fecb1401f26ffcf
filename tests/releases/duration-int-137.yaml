# 1.37 has no `duration` of an int. Older servers install this, and the rule then fails on every object.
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
          seconds: {type: integer, x-kubernetes-validations: [{rule: "duration(self) < duration('1h')"}]}
