apiVersion: kitchen.example.com/v1
kind: Menu
metadata:
  annotations:
    annotationsKey: annotationsValue
  creationTimestamp: "2001-01-01T00:00:08Z"
  deletionGracePeriodSeconds: 10
  deletionTimestamp: "2001-01-01T00:00:09Z"
  finalizers:
  - finalizersValue
  generateName: generateNameValue
  generation: 7
  labels:
    labelsKey: labelsValue
  managedFields:
  - apiVersion: apiVersionValue
    fieldsType: fieldsTypeValue
    fieldsV1:
      fieldsV1Key: fieldsV1Value
    manager: managerValue
    operation: operationValue
    subresource: subresourceValue
    time: "2001-01-01T00:00:04Z"
  name: nameValue
  namespace: namespaceValue
  ownerReferences:
  - apiVersion: apiVersionValue
    blockOwnerDeletion: true
    controller: true
    kind: kindValue
    name: nameValue
    uid: uidValue
  resourceVersion: resourceVersionValue
  selfLink: selfLinkValue
  uid: uidValue
section:
  heat:
    hot:
      celsius: 1
  parts:
  - heat:
      cold: {}
    parts: []
    picture: ""
    prices: {}
    title: ""
  picture: cGljdHVyZQ==
  prices:
    pricesKey: "2"
  since: "2001-01-01T00:00:03Z"
  title: titleValue
