---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scalers.example.com
spec:
  group: example.com
  names:
    kind: Scaler
    listKind: ScalerList
    plural: scalers
    singular: scaler
    shortNames:
    - scl
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale:
        specReplicasPath: .spec.minReplicas
        statusReplicasPath: .status.replicas
    additionalPrinterColumns:
    - name: Min
      type: integer
      jsonPath: .spec.minReplicas
    - name: Max
      type: integer
      jsonPath: .spec.maxReplicas
    - name: Replicas
      type: integer
      jsonPath: .status.replicas
    - name: Ready
      type: string
      jsonPath: .status.conditions[?(@.type=="Ready")].status
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: Keeps a workload near a target load.
        type: object
        required:
        - spec
        properties:
          apiVersion:
            description: The API group and version of this object.
            type: string
          kind:
            description: The kind of this object.
            type: string
          metadata:
            type: object
          spec:
            description: Keeps a workload near a target load.
            type: object
            required:
            - deployment
            - maxReplicas
            - targetLoad
            properties:
              cooldownSeconds:
                description: How long to wait after one change before the next.
                type: integer
                format: int64
                default: 300
                minimum: 0
                maximum: 4294967295
              deployment:
                description: The name of the Deployment to scale.
                type: string
                minLength: 1
                maxLength: 253
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: deployment is immutable
              maxReplicas:
                description: The most replicas to run.
                type: integer
                format: int32
                minimum: 1
                maximum: 2147483647
              minReplicas:
                description: The fewest replicas to run.
                type: integer
                format: int32
                default: 1
                minimum: 1
                maximum: 2147483647
              targetLoad:
                description: The share of its CPU request that each replica should use.
                type: number
                format: double
                minimum: 0
                exclusiveMinimum: true
                maximum: 1
            x-kubernetes-validations:
            - rule: self.minReplicas <= self.maxReplicas
              message: the range is empty
          status:
            description: What the controller last saw.
            type: object
            required:
            - observedGeneration
            - replicas
            properties:
              conditions:
                description: The latest observations, one of each type.
                type: array
                maxItems: 8
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
                items:
                  description: One aspect of a resource's state.
                  type: object
                  required:
                  - status
                  - type
                  properties:
                    message:
                      description: Why, for people.
                      type: string
                    status:
                      description: Whether it holds.
                      type: string
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                    type:
                      description: The aspect, such as `Ready`.
                      type: string
                      maxLength: 316
              load:
                description: The mean load of the replicas, once it has been measured.
                type: number
                format: float
                minimum: -3.4028235e+38
                anyOf:
                - maximum: 3.4028235e+38
                - maximum: 9223372030000000000
              observedGeneration:
                description: The generation of the spec that this status is about.
                type: integer
                format: int64
              replicas:
                description: The replicas that are running.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  names:
    kind: Backup
    listKind: BackupList
    plural: backups
    singular: backup
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Schedule
      type: string
      jsonPath: .spec.schedule
    - name: Bytes
      type: integer
      jsonPath: .status.sizeBytes
    - name: Finished
      type: date
      jsonPath: .status.finishedAt
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: Copies volumes to a `StorageLocation` on a schedule.
        type: object
        required:
        - spec
        properties:
          apiVersion:
            description: The API group and version of this object.
            type: string
          kind:
            description: The kind of this object.
            type: string
          metadata:
            type: object
          spec:
            description: Copies volumes to a `StorageLocation` on a schedule.
            type: object
            required:
            - location
            - schedule
            properties:
              compression:
                description: |-
                  How the copies are compressed.

                  - `Off`: For data that is compressed already.
                  - `Fast`: Little CPU, and about half the size.
                  - `Best`: The smallest copies.
                type: string
                default: Fast
                enum:
                - "Off"
                - Fast
                - Best
              keep:
                description: How many copies to keep.
                type: integer
                format: int32
                default: 7
                minimum: 1
                maximum: 365
              location:
                description: The StorageLocation to copy to.
                type: string
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              schedule:
                description: When to run, in the five fields of cron.
                type: string
                example: 0 3 * * *
                pattern: ^\S+( \S+){4}$
              selector:
                description: The volumes to copy, by their labels.
                type: object
                x-kubernetes-map-type: atomic
                additionalProperties:
                  type: string
                  maxLength: 63
              volumes:
                description: The volumes to copy, by name.
                type: array
                minItems: 1
                x-kubernetes-list-type: set
                items:
                  description: The name of another object.
                  type: string
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            x-kubernetes-validations:
            - rule: "(has(self.volumes) ? 1 : 0) + (has(self.selector) ? 1 : 0) == 1"
              message: exactly one of volumes, selector must be set
          status:
            description: The result of the latest run.
            type: object
            required:
            - finishedAt
            - sizeBytes
            properties:
              finishedAt:
                description: When the copy was complete.
                type: string
                format: date-time
                minItems: 1
                maxItems: 0
              sizeBytes:
                description: The size of the copy.
                type: integer
                format: int64
                minimum: 0
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: storagelocations.example.com
spec:
  group: example.com
  names:
    kind: StorageLocation
    listKind: StorageLocationList
    plural: storagelocations
    singular: storagelocation
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Provider
      type: string
      jsonPath: .spec.provider.type
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: A place that backups are kept in.
        type: object
        required:
        - spec
        properties:
          apiVersion:
            description: The API group and version of this object.
            type: string
          kind:
            description: The kind of this object.
            type: string
          metadata:
            type: object
          spec:
            description: A place that backups are kept in.
            type: object
            required:
            - provider
            properties:
              provider:
                description: Where the data goes.
                type: object
                x-kubernetes-map-type: atomic
                required:
                - type
                properties:
                  bucket:
                    description: |-
                      The name of the bucket.

                      Only for `S3`, which requires it.
                    type: string
                    minLength: 3
                    maxLength: 63
                  path:
                    description: |-
                      The exported folder.

                      Only for `Nfs`, which requires it.
                    type: string
                    pattern: ^/
                  server:
                    description: |-
                      The server's host name or address.

                      Only for `Nfs`, which requires it.
                    type: string
                  type:
                    description: |-
                      - `S3`: An S3-compatible object store.
                      - `Nfs`: A folder on an NFS server.
                    type: string
                    enum:
                    - S3
                    - Nfs
                allOf:
                - anyOf:
                  - required:
                    - bucket
                  - not:
                      required:
                      - type
                      properties:
                        type:
                          enum:
                          - S3
                - anyOf:
                  - required:
                    - path
                    - server
                  - not:
                      required:
                      - type
                      properties:
                        type:
                          enum:
                          - Nfs
                - anyOf:
                  - properties:
                      bucket:
                        not: {}
                  - not:
                      required:
                      - type
                      properties:
                        type:
                          not:
                            enum:
                            - S3
                - anyOf:
                  - properties:
                      path:
                        not: {}
                      server:
                        not: {}
                  - not:
                      required:
                      - type
                      properties:
                        type:
                          not:
                            enum:
                            - Nfs
                x-kubernetes-validations:
                - rule: self.type == 'S3' || !(has(self.bucket))
                  message: "`bucket` can be set only where `type` is `S3`"
                  reason: FieldValueForbidden
                  fieldPath: .bucket
                - rule: self.type == 'Nfs' || !(has(self.path) || has(self.server))
                  message: "`path` and `server` can be set only where `type` is `Nfs`"
                  reason: FieldValueForbidden
              readOnly:
                description: Whether backups may only be restored from here.
                type: boolean
                default: false
