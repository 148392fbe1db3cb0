apiVersion: v1
kind: Namespace
metadata:
  name: pizzeria
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pizza-server
  namespace: pizzeria
---
# To ask the cluster whose a token is, and what a user may do.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pizza-server-auth-delegator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:auth-delegator"}
subjects:
  - {kind: ServiceAccount, name: pizza-server, namespace: pizzeria}
---
# To read the authorities of the front proxy and of users' certificates.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pizza-server-authentication-reader
  namespace: kube-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader}
subjects:
  - {kind: ServiceAccount, name: pizza-server, namespace: pizzeria}
---
# To enforce the cluster's admission rules.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pizza-server-admission
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch]
  - apiGroups: [admissionregistration.k8s.io]
    resources:
      - mutatingadmissionpolicies
      - mutatingadmissionpolicybindings
      - mutatingwebhookconfigurations
      - validatingadmissionpolicies
      - validatingadmissionpolicybindings
      - validatingwebhookconfigurations
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pizza-server-admission
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pizza-server-admission}
subjects:
  - {kind: ServiceAccount, name: pizza-server, namespace: pizzeria}
