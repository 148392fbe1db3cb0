apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: quilts.apply.example.com
spec:
  group: apply.example.com
  scope: Namespaced
  names: {plural: quilts, kind: Quilt}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            nullable: true
            properties:
              text: {type: string}
              optional: {type: number, nullable: true}
              either: {x-kubernetes-int-or-string: true}
              tuned:
                type: object
                properties:
                  mode: {type: string, default: auto}
                  level: {type: integer}
                  inner: {type: object, properties: {flag: {type: boolean}}}
              map: {type: object, additionalProperties: {type: string}}
              structs:
                type: object
                additionalProperties: &pair
                  type: object
                  properties: {left: {type: integer}, right: {type: integer}}
              atomicMap: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
              atomicStruct: {<<: *pair, x-kubernetes-map-type: atomic}
              list: {type: array, items: *pair}
              set: &set {type: array, items: {type: string}, x-kubernetes-list-type: set}
              numbers: {type: array, nullable: true, items: {type: number}, x-kubernetes-list-type: set}
              items: &items
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties: {name: {type: string}, pair: *pair, tags: *set}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [port]
                  properties: {port: {type: integer}, protocol: {type: string, default: a}, name: {type: string}}
              free: {type: object, x-kubernetes-preserve-unknown-fields: true}
              anything: {x-kubernetes-preserve-unknown-fields: true}
              partly:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties: {pair: *pair}
          status:
            type: object
            properties: {phase: {type: string}, items: *items}
  - name: v2
    served: true
    storage: false
    subresources: {status: {}}
    schema: *schema
