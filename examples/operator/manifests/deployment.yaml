apiVersion: apps/v1
kind: Deployment
metadata:
  name: website-operator
  namespace: hosting
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: website-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: website-operator
    spec:
      serviceAccountName: website-operator
      containers:
        - name: operator
          image: registry.example.com/website-operator:0.1.0
          args: ["run", "--monitor", ":8080"]
          ports:
            - {name: monitor, containerPort: 8080}
            - {name: webhooks, containerPort: 9443}
          livenessProbe:
            httpGet: {path: /healthz, port: monitor}
          readinessProbe:
            httpGet: {path: /readyz, port: monitor}
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
