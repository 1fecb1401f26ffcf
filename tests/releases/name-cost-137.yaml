# Only 1.37 knows how long `metadata.name` can be, and so takes this.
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
        x-kubernetes-validations:
        - rule: self.peers.all(p, !p.startsWith(self.metadata.name))
        properties:
          peers: {type: array, maxItems: 64, items: {type: string, maxLength: 253}}
