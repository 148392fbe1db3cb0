apiVersion: v1
kind: Service
metadata:
  name: pizza-server
  namespace: pizzeria
spec:
  selector:
    app.kubernetes.io/name: pizza-server
  ports:
    - {port: 443, targetPort: https}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: pizza-server
  namespace: pizzeria
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pizza-server
  namespace: pizzeria
spec:
  # Only one process can have the data open. For more replicas, pass --etcd-servers in place of --data-dir.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels:
      app.kubernetes.io/name: pizza-server
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pizza-server
    spec:
      serviceAccountName: pizza-server
      securityContext: {fsGroup: 65532}
      containers:
        - name: server
          image: registry.example.com/pizza-server:0.1.0
          args:
            - --data-dir=/data
            - --bind-address=0.0.0.0
            - --tls-cert-file=/tls/tls.crt
            - --tls-private-key-file=/tls/tls.key
          ports:
            - {name: https, containerPort: 8443}
          livenessProbe:
            httpGet: {path: /livez, port: https, scheme: HTTPS}
          readinessProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tls, mountPath: /tls, readOnly: true}
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: pizza-server}
        - name: tls
          secret: {secretName: pizza-server}
