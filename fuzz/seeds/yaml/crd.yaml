apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {}
spec:
  group: ""
  names:
    kind: ""
    plural: ""
  scope: ""
  versions:
  - name: ""
    schema:
      openAPIV3Schema:
        additionalProperties: false
        default:
          a:
          - 1
        dependencies:
          a:
          - b
          c: {}
        enum:
        - null
        - x
        maximum: 1.5
        properties:
          p:
            items:
              type: string
          q:
            additionalProperties:
              format: f
            items:
            - {}
    served: false
    storage: false
status:
  acceptedNames:
    kind: ""
    plural: ""
  conditions: null
  storedVersions: null
