apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.bench.example.com
spec:
  group: bench.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [image, replicas, tags]
              properties:
                image: {type: string}
                replicas: {type: integer, format: int32}
                tags: {type: array, items: {type: string}}
            status:
              type: object
              properties:
                stamp: {type: string}
