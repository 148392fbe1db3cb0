apiVersion: apps/v1
kind: Deployment
metadata:
  name: menu
  namespace: pizzeria
  labels: &labels
    app.kubernetes.io/name: menu
spec:
  replicas: 2
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      containers:
        - name: menu
          image: example.com/pizzeria/menu:1.4.2
          args: [--listen, ":8080"]
          ports:
            - name: http
              containerPort: 8080
          env:
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {name: database, key: password}
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 128Mi}
          readinessProbe:
            httpGet: {path: /ready, port: http}
