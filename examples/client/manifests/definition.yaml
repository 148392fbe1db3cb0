apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: breads.bakery.example.com
spec:
  group: bakery.example.com
  scope: Namespaced
  names: {plural: breads, kind: Bread}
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
              properties:
                grams: {type: integer}
