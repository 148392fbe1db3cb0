apiVersion: v1
data:
  k: AP8=
immutable: true
kind: Secret
metadata:
  creationTimestamp: "2024-02-29T12:00:00Z"
  deletionTimestamp: "2024-02-29T12:00:00Z"
  generation: -1
  labels:
    a2: "yes"
    a10: |
      é <
  managedFields:
  - fieldsV1:
      f:data:
        .: {}
    time: "2024-02-29T12:00:00Z"
  name: a
