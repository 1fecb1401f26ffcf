# 1.37 prices `matches(text, regex)` as the method, which puts this over budget.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sites.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Site, plural: sites}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          hosts:
            type: array
            maxItems: 16
            items:
              type: string
              x-kubernetes-validations:
              - rule: matches(self, '^[a-z]+$')
