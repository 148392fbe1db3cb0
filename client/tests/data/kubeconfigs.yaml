# Kubeconfigs, ordinary and odd. Go's answer to each is in kubeconfigs.jsonl; interop/README.md says how to record it.
#
# files       are written to a new folder, for which $DIR stands.
# kubeconfig  is the list in KUBECONFIG. The default is [config].
# context     is as kubectl's --context.
# error       is a part of our message, if we refuse the case.
# stricter    marks a case that Go accepts and we refuse on purpose. docs/connecting.md lists each kind.
#
# Whatever must stay secret holds the word hush. No certificate or key here is real.

# As tools write them

- name: kind
  files:
    config: |
      apiVersion: v1
      clusters:
      - cluster:
          certificate-authority-data: YXV0aG9yaXR5
          server: https://127.0.0.1:40123
        name: kind-kind
      contexts:
      - context:
          cluster: kind-kind
          user: kind-kind
        name: kind-kind
      current-context: kind-kind
      kind: Config
      preferences: {}
      users:
      - name: kind-kind
        user:
          client-certificate-data: Y2VydGlmaWNhdGU=
          client-key-data: aHVzaCBrZXk=

- name: minikube
  kubeconfig: [".kube/config"]
  files:
    .kube/config: |
      apiVersion: v1
      kind: Config
      clusters:
      - cluster:
          certificate-authority: $DIR/.minikube/ca.crt
          extensions:
          - extension:
              last-update: Mon, 02 Mar 2026 10:00:00 UTC
              version: v1.36.0
            name: cluster_info
          server: https://192.0.2.2:8443
        name: minikube
      contexts:
      - context: {cluster: minikube, namespace: default, user: minikube}
        name: minikube
      current-context: minikube
      users:
      - name: minikube
        user:
          client-certificate: ../.minikube/client.crt
          client-key: ../.minikube/client.key
    .minikube/ca.crt: "authority"
    .minikube/client.crt: "certificate"
    .minikube/client.key: "hush"

- name: EKS
  files:
    config: |
      current-context: arn:aws:eks:eu-west-1:111122223333:cluster/shop
      clusters:
      - name: arn:aws:eks:eu-west-1:111122223333:cluster/shop
        cluster:
          server: https://0A1B2C.gr7.eks.test
          certificate-authority-data: YXV0aG9yaXR5
      contexts:
      - name: arn:aws:eks:eu-west-1:111122223333:cluster/shop
        context:
          cluster: arn:aws:eks:eu-west-1:111122223333:cluster/shop
          user: arn:aws:eks:eu-west-1:111122223333:cluster/shop
      users:
      - name: arn:aws:eks:eu-west-1:111122223333:cluster/shop
        user:
          exec:
            apiVersion: client.authentication.k8s.io/v1beta1
            command: aws
            args: [--region, eu-west-1, eks, get-token, --cluster-name, shop]
            env:
            - name: AWS_SECRET_ACCESS_KEY
              value: hush

- name: GKE
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: gke-gcloud-auth-plugin, args: null, env: null, installHint: "Install it\nfirst", provideClusterInfo: true}}}]

- name: AKS with a certificate and a token
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate-data: Y2VydGlmaWNhdGU=, client-key-data: aHVzaCBrZXk=, token: hush}}]

- name: Rancher
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://rancher.test/k8s/clusters/c-m-4x7"}}]
      users: [{name: u, user: {token: "kubeconfig-u-1:hush"}}]

# Forms of the file

- name: JSON
  files:
    config: |
      {"kind": "Config", "apiVersion": "v1", "current-context": "x", "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}], "clusters": [{"name": "c", "cluster": {"server": "https://shop.test"}}], "users": [{"name": "u", "user": {"token": "hush"}}]}

- name: JSON indented with tabs
  files:
    config: "{\n\t\"kind\": \"Config\",\n\t\"apiVersion\": \"v1\",\n\t\"current-context\": \"x\",\n\t\"contexts\": [\n\t\t{\n\t\t\t\"name\": \"x\",\n\t\t\t\"context\": {\n\t\t\t\t\"cluster\": \"c\",\n\t\t\t\t\"user\": \"u\"\n\t\t\t}\n\t\t}\n\t],\n\t\"clusters\": [\n\t\t{\n\t\t\t\"name\": \"c\",\n\t\t\t\"cluster\": {\n\t\t\t\t\"server\": \"https://shop.test\"\n\t\t\t}\n\t\t}\n\t],\n\t\"users\": [\n\t\t{\n\t\t\t\"name\": \"u\",\n\t\t\t\"user\": {\n\t\t\t\t\"token\": \"hush\"\n\t\t\t}\n\t\t}\n\t]\n}"

- name: CRLF
  files:
    config: "current-context: x\r\ncontexts: [{name: x, context: {cluster: c, user: u}}]\r\nclusters: [{name: c, cluster: {server: \"https://shop.test\"}}]\r\nusers: [{name: u, user: {token: hush}}]\r\n"

- name: a byte order mark
  files:
    config: "\ufeffcurrent-context: x\ncontexts: [{name: x, context: {cluster: c, user: u}}]\nclusters: [{name: c, cluster: {server: \"https://shop.test\"}}]\nusers: [{name: u, user: {token: hush}}]\n"

- name: no final newline
  files:
    config: "current-context: x\ncontexts: [{name: x, context: {cluster: c, user: u}}]\nclusters: [{name: c, cluster: {server: \"https://shop.test\"}}]\nusers: [{name: u, user: {token: hush}}]"

- name: comments and separators
  files:
    config: |
      # mine
      ---
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]
      ---

- name: anchors and merge keys
  files:
    config: |
      current-context: x
      shared: &shared {server: "https://shop.test", tls-server-name: inner}
      clusters: [{name: c, cluster: {<<: *shared, tls-server-name: outer}}]
      contexts: [{name: x, context: {cluster: c}}]

- name: null settings
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: null}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: null, certificate-authority-data: null, insecure-skip-tls-verify: null, extensions: null}}]
      users: [{name: u, user: {token: null, exec: null, auth-provider: null, as-groups: null}}]

- name: empty settings
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: ""}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: "", certificate-authority: "", certificate-authority-data: "", tls-server-name: ""}}]
      users: [{name: u, user: {token: "", tokenFile: "", as: "", as-groups: [], as-user-extra: {}}}]

- name: a null user
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: null}]

- name: a null item
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [null, {name: u, user: {token: hush}}]

- name: unknown keys
  files:
    config: |
      colour: red
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", region: west}}]
      users: [{name: u, user: {token: hush, token-file: t}}]

- name: keys are case-sensitive
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {Token: hush, tokenfile: t}}]

- name: yes is true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", insecure-skip-tls-verify: yes}}]
      users: [{name: u, user: {token: hush}}]

- name: a quoted boolean
  error: 'line 3'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", insecure-skip-tls-verify: "true"}}]
      users: [{name: u, user: {token: hush}}]

- name: a number as a token
  error: 'users[0].user.token'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: 123456}}]

- name: a number as a namespace
  error: 'quote'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: 2024}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a number as an argument
  error: 'args[1]'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login, args: [hush, 8000]}}}]

- name: a map for a list
  error: 'line 1'
  files:
    config: |
      clusters: {c: {server: "https://hush@shop.test"}}

- name: a bare token as the file
  error: 'expected an object'
  files:
    config: |
      hush

- name: a forgotten space
  error: 'line 4'
  files:
    config: |
      users:
      - name: u
        user:
          token:hush

- name: an open quote
  error: 'line '
  files:
    config: |
      users:
      - name: u
        user:
          token: "hush

- name: a tab as indentation
  error: 'line 4'
  files:
    config: "users:\n- name: u\n  user:\n\ttoken: hush\n"

- name: a password that reads as an alias
  error: 'line 4'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {username: a, password: *hush}}]

- name: a password that reads as a tag
  error: 'line 4'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {username: a, password: !hush }}]

- name: a bad escape in a token
  error: 'line 4'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: "\qhush"}}]

- name: another kind
  error: '`kind` is not Config'
  files:
    config: |
      kind: Secret
      apiVersion: v1
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: another version
  error: '`apiVersion` is not v1'
  files:
    config: |
      kind: Config
      apiVersion: v2
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a repeated key
  error: 'line 5, column 1: users: duplicate key, of which only the last value is kept; remove one'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]
      users: [{name: u, user: {token: hush2}}]

- name: two documents
  error: 'second'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]
      ---
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: an empty file
  error: 'no context is defined'
  files:
    config: ""

- name: only a comment
  error: 'no context is defined'
  files:
    config: |
      # nothing

- name: emptied by kubectl
  error: 'no context is defined'
  files:
    config: |
      apiVersion: v1
      kind: Config
      clusters: null
      contexts: null
      users: null
      current-context: ""
      preferences: {}

- name: two clusters of one name
  error: 'two clusters are named "c"'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c}, {name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: two users of one name
  error: 'two users are named "u"'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u}, {name: u, user: {token: hush}}]

- name: two contexts of one name
  error: 'two contexts are named "x"'
  files:
    config: |
      current-context: x
      contexts: [{name: x}, {name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: two extensions of one name
  error: 'two extensions'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", extensions: [{name: e, extension: {a: 1}}, {name: e, extension: {a: 2}}]}}]
      users: [{name: u, user: {token: hush}}]

# Contexts

- name: a named context
  context: "other"
  files:
    config: |
      current-context: x
      contexts: [{name: other, context: {cluster: c, namespace: shop}}, {name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: an empty name is the current context
  context: ""
  files:
    config: |
      current-context: x
      contexts: [{name: other, context: {cluster: c, namespace: shop}}, {name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a named context that is missing
  context: "nope"
  error: '"nope" does not exist; choose one of "other", "x"'
  files:
    config: |
      current-context: x
      contexts: [{name: other, context: {cluster: c, namespace: shop}}, {name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a current context that is missing
  error: '`current-context` "gone" does not exist'
  files:
    config: |
      current-context: gone
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a named context beside a missing current one
  context: "x"
  files:
    config: |
      current-context: gone
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: no current context
  error: '`current-context` is not set'
  files:
    config: |
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a missing cluster
  error: 'context "x": its cluster "d" does not exist'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: d, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a context without a cluster
  error: '`cluster` is missing'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a missing user
  error: 'context "x": its user "v" does not exist'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: v}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a missing user over plain HTTP
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: v}}]
      clusters: [{name: c, cluster: {server: "http://127.0.0.1:8001"}}]
      users: [{name: u, user: {token: hush}}]

- name: a context without a user
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a namespace
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: shop}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a namespace is not checked
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: Not_A_Label}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: entries without names
  files:
    config: |
      contexts: [{context: {}}]
      clusters: [{cluster: {server: "https://shop.test"}}]
      users: [{user: {token: hush}}]

- name: names with spaces and accents
  files:
    config: "current-context: \"caf\u00e9 1\"\ncontexts: [{name: \"caf\u00e9 1\", context: {cluster: c, user: u}}]\nclusters: [{name: c, cluster: {server: \"https://shop.test\"}}]\nusers: [{name: u, user: {token: hush}}]\n"

- name: unused entries are not checked
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: old}, {name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: old, user: {client-certificate: gone, auth-provider: {name: gcp}}}, {name: u, user: {token: hush}}]

# Several files

- name: the first file wins whole entries
  kubeconfig: ["a", "b"]
  files:
    a: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://a.test"}}]
      users: [{name: u, user: {token: hush-a}}]
    b: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: b}}]
      clusters: [{name: c, cluster: {server: "https://b.test", tls-server-name: b}}]
      users: [{name: u, user: {token: hush-b, as: b}}]

- name: the other order
  kubeconfig: ["b", "a"]
  files:
    a: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://a.test"}}]
      users: [{name: u, user: {token: hush-a}}]
    b: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: b}}]
      clusters: [{name: c, cluster: {server: "https://b.test", tls-server-name: b}}]
      users: [{name: u, user: {token: hush-b, as: b}}]

- name: missing, empty and repeated entries
  kubeconfig: ["", "gone", "empty", "a", "no/folder", "a", ""]
  files:
    a: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://a.test"}}]
      users: [{name: u, user: {token: hush-a}}]
    empty: ""

- name: every file is missing
  kubeconfig: ["a", "b"]
  error: 'no file in KUBECONFIG exists'
  files: {}

- name: the first current context wins
  kubeconfig: ["a", "b"]
  files:
    a: |
      current-context: other
    b: |
      current-context: x
      contexts: [{name: other, context: {cluster: c, namespace: shop}}, {name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: an empty current context does not win
  kubeconfig: ["a", "b"]
  files:
    a: |
      current-context: ""
    b: |
      current-context: x
      contexts: [{name: other, context: {cluster: c, namespace: shop}}, {name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: an empty entry wins too
  kubeconfig: ["a", "b"]
  files:
    a: |
      users: [{name: u}]
    b: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: b}}]
      clusters: [{name: c, cluster: {server: "https://b.test", tls-server-name: b}}]
      users: [{name: u, user: {token: hush-b, as: b}}]

- name: an empty cluster hides a later one
  kubeconfig: ["a", "b"]
  error: '$DIR/a: cluster "c": `server` is missing'
  files:
    a: |
      clusters: [{name: c}]
    b: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u, namespace: b}}]
      clusters: [{name: c, cluster: {server: "https://b.test", tls-server-name: b}}]
      users: [{name: u, user: {token: hush-b, as: b}}]

- name: a broken later file
  kubeconfig: ["a", "b"]
  error: '$DIR/b: '
  files:
    a: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://a.test"}}]
      users: [{name: u, user: {token: hush-a}}]
    b: |
      users: [

- name: a folder in the list
  kubeconfig: ["a", "d"]
  error: '$DIR/d: cannot read'
  files:
    a: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://a.test"}}]
      users: [{name: u, user: {token: hush-a}}]
    d/file: ""

- name: a path through a file
  kubeconfig: ["a", "a/config"]
  error: '$DIR/a/config: cannot read'
  files:
    a: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://a.test"}}]
      users: [{name: u, user: {token: hush-a}}]

- name: each entry has its own folder
  kubeconfig: ["x", "c/config", "u/config"]
  files:
    x: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
    c/config: |
      clusters: [{name: c, cluster: {server: "https://shop.test", certificate-authority: ca}}]
    c/ca: "authority"
    u/config: |
      users: [{name: u, user: {tokenFile: ./t, exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: bin/login}}}]
    u/t: "hush"

# Servers

- name: a trailing slash
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test:6443/"}}]
      users: [{name: u, user: {token: hush}}]

- name: a path with a slash
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test/a/b/"}}]
      users: [{name: u, user: {token: hush}}]

- name: a path to escape
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test/caf\u00e9 1"}}]
      users: [{name: u, user: {token: hush}}]

- name: an escaped path
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test/a%2Fb"}}]
      users: [{name: u, user: {token: hush}}]

- name: a query
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test/a?token=hush"}}]
      users: [{name: u, user: {token: hush}}]

- name: a query without a path
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test?token=hush"}}]
      users: [{name: u, user: {token: hush}}]

- name: a fragment
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test#top"}}]
      users: [{name: u, user: {token: hush}}]

- name: IPv6
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://[2001:db8::1]:6443"}}]
      users: [{name: u, user: {token: hush}}]

- name: IPv6 without a port
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://[::1]"}}]
      users: [{name: u, user: {token: hush}}]

- name: IPv6 without a scheme
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "[::1]:8080"}}]
      users: [{name: u, user: {token: hush}}]

- name: IPv6 without brackets
  error: 'in brackets'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://2001:db8::1:6443"}}]
      users: [{name: u, user: {token: hush}}]

- name: a name in brackets
  error: 'not an IPv6 address'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://[shop]:6443"}}]
      users: [{name: u, user: {token: hush}}]

- name: an upper-case scheme
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "HTTPS://Shop.Test"}}]
      users: [{name: u, user: {token: hush}}]

- name: an empty port
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test:"}}]
      users: [{name: u, user: {token: hush}}]

- name: an underscore in the host
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://my_shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a bare host
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a bare host and port
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "shop.test:8080"}}]
      users: [{name: u, user: {token: hush}}]

- name: a bare address with a slash
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "192.0.2.1:8080/"}}]
      users: [{name: u, user: {token: hush}}]

- name: a path without a scheme
  error: 'no scheme'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "shop.test:6443/k8s"}}]
      users: [{name: u, user: {token: hush}}]

- name: a bare host is plain HTTP even with an authority
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "shop.test:6443", certificate-authority-data: YXV0aG9yaXR5}}]
      users: [{name: u, user: {token: hush}}]

- name: plain HTTP drops credentials but not impersonation
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "http://127.0.0.1:8001"}}]
      users: [{name: u, user: {token: hush, as: jo, client-certificate-data: Y2VydGlmaWNhdGU=, client-key-data: aHVzaCBrZXk=}}]

- name: plain HTTP ignores a provider
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "http://127.0.0.1:8001"}}]
      users: [{name: u, user: {auth-provider: {name: gcp}}}]

- name: plain HTTP ignores a token file
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "http://127.0.0.1:8001"}}]
      users: [{name: u, user: {tokenFile: gone}}]

- name: plain HTTP still checks the user
  error: 'keep one way'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "http://127.0.0.1:8001"}}]
      users: [{name: u, user: {token: hush, username: jo}}]

- name: a port that is a word
  error: 'port'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test:https"}}]
      users: [{name: u, user: {token: hush}}]

- name: a port that is too large
  error: 'port'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test:66443"}}]
      users: [{name: u, user: {token: hush}}]

- name: a trailing space
  error: 'no valid host'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test "}}]
      users: [{name: u, user: {token: hush}}]

- name: a leading space
  error: 'must start with'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: " https://shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a line break
  error: 'line break'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test\n"}}]
      users: [{name: u, user: {token: hush}}]

- name: a bad escape
  error: '%25'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test/100%"}}]
      users: [{name: u, user: {token: hush}}]

- name: no host
  error: 'has no host'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://:6443"}}]
      users: [{name: u, user: {token: hush}}]

- name: another scheme
  error: 'must start with'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "tcp://shop.test:6443"}}]
      users: [{name: u, user: {token: hush}}]

- name: a login in the URL
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://jo:hush%2F1@shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a login over plain HTTP
  error: 'would expose'
  stricter: true
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "http://jo:hush@shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a login with a slash
  error: 'port'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://jo:hush/1@shop.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: no server
  error: 'cluster "c": `server` is missing'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {tls-server-name: a}}]
      users: [{name: u, user: {token: hush}}]

# TLS and proxies

- name: a server name and no compression
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", tls-server-name: kubernetes.default, disable-compression: true}}]
      users: [{name: u, user: {token: hush}}]

- name: an authority file
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", certificate-authority: ./tls/../tls//ca.crt}}]
      users: [{name: u, user: {token: hush}}]
    tls/ca.crt: "authority"

- name: a missing authority file
  error: 'cluster "c": cannot read `certificate-authority` at $DIR/ca.crt'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", certificate-authority: ca.crt}}]
      users: [{name: u, user: {token: hush}}]

- name: a tilde
  error: 'not expanded'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", certificate-authority: ~/ca.crt}}]
      users: [{name: u, user: {token: hush}}]

- name: an authority twice
  error: 'both `certificate-authority` and'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", certificate-authority: ca, certificate-authority-data: YXV0aG9yaXR5}}]
      users: [{name: u, user: {token: hush}}]
    ca: "authority"

- name: an authority and no verification
  error: '`insecure-skip-tls-verify`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", insecure-skip-tls-verify: true, certificate-authority-data: YXV0aG9yaXR5}}]
      users: [{name: u, user: {token: hush}}]

- name: base64 over several lines
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", certificate-authority-data: "YXV0\naG9yaXR5\n"}}]
      users: [{name: u, user: {token: hush}}]

- name: base64 without padding
  error: 'certificate-authority-data'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", certificate-authority-data: YQ}}]
      users: [{name: u, user: {token: hush}}]

- name: PEM in place of base64
  error: 'client-key-data: expected base64 with padding; give the content of the PEM file'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate-data: Y2VydGlmaWNhdGU=, client-key-data: "-----BEGIN hush"}}]

- name: an HTTP proxy
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: "http://jo:hush@proxy.test:3128"}}]
      users: [{name: u, user: {token: hush}}]

- name: an HTTPS proxy
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: "https://proxy.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a SOCKS proxy
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: "socks5://[::1]:1080"}}]
      users: [{name: u, user: {token: hush}}]

- name: another kind of proxy
  error: '`proxy-url` must start'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: "socks4://jo:hush@proxy.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a proxy without a scheme
  error: '`proxy-url` must start'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: "jo:hush@proxy.test:3128"}}]
      users: [{name: u, user: {token: hush}}]

- name: a proxy with a bad port
  error: 'port'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", proxy-url: "http://jo:hush#1@proxy.test"}}]
      users: [{name: u, user: {token: hush}}]

- name: a proxy for plain HTTP
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "http://shop.test", proxy-url: "http://proxy.test"}}]
      users: [{name: u, user: {token: hush}}]

# Users

- name: a token file
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {tokenFile: t}}]
    t: |
      hush-file

- name: a token and a token file
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush, tokenFile: t}}]
    t: |
      hush-file

- name: a missing token file
  error: 'user "u": cannot read `tokenFile` at $DIR/t'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {tokenFile: t}}]

- name: a missing token file beside a token
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush, tokenFile: t}}]

- name: a token in place of its path
  error: 'belongs in `token`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {tokenFile: eyJhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhushhush.e30.c2ln}}]

- name: a name and a password
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {username: jo, password: hush}}]

- name: a password alone
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {password: hush}}]

- name: a token and a password
  error: 'keep one way'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush, password: hush}}]

- name: a token file and a name
  error: 'keep one way'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {tokenFile: t, username: jo}}]
    t: |
      hush-file

- name: a certificate file and key data
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate: crt, client-key-data: aHVzaCBrZXk=}}]
    crt: "certificate"

- name: a certificate without a key
  error: 'has no key'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate-data: Y2VydGlmaWNhdGU=}}]

- name: a key without a certificate
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-key: gone, client-key-data: aHVzaCBrZXk=}}]

- name: a certificate twice
  error: 'both `client-certificate` and'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate: crt, client-certificate-data: Y2VydGlmaWNhdGU=, client-key-data: aHVzaCBrZXk=}}]
    crt: "certificate"

- name: a key twice
  error: 'both `client-key` and'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate-data: Y2VydGlmaWNhdGU=, client-key: key, client-key-data: aHVzaCBrZXk=}}]
    key: "hush"

- name: a missing key file
  error: 'cannot read `client-key`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate-data: Y2VydGlmaWNhdGU=, client-key: key}}]

- name: a key in place of its path
  error: 'belongs in `client-key-data`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {client-certificate-data: Y2VydGlmaWNhdGU=, client-key: "-----BEGIN hush"}}]

- name: impersonation
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush, as: jo, as-uid: "7", as-groups: [b, a], as-user-extra: {example.com/scopes: [view, edit]}}}]

- name: groups without a user
  error: 'set `as`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {as-groups: [a]}}]

- name: a UID without a user
  error: 'set `as`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {as-uid: "7"}}]

- name: extras without a user
  error: 'set `as`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {as-user-extra: {a: [b]}}}]

# Exec plugins and providers

- name: the mode Never
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1, command: login, interactiveMode: Never}}}]

- name: the mode IfAvailable
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1, command: login, interactiveMode: IfAvailable}}}]

- name: the mode Always
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1, command: login, interactiveMode: Always}}}]

- name: v1 without a mode
  error: '`exec.interactiveMode`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1, command: login}}}]

- name: an unknown mode
  error: '`exec.interactiveMode`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login, interactiveMode: never}}}]

- name: v1alpha1
  error: 'update the plugin'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1alpha1, command: login}}}]

- name: no version
  error: '`exec.apiVersion` is missing'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {command: login}}}]

- name: an empty exec
  error: '`exec.command` is missing'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {}}}]

- name: a command beside the file
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: ./login}}}]

- name: an absolute command
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: /opt/x/../login}}}]

- name: odd arguments and variables
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login, args: ["", "a hush"], env: [{name: A}, {name: A, value: hush}]}}}]

- name: a variable without a name
  error: '`exec.env[0]`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login, env: [{value: hush}]}}}]

- name: a hint with terminal commands
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login, installHint: "\e[31mred\tnow"}}}]

- name: cluster information
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", extensions: [{name: other, extension: 1}, {name: client.authentication.k8s.io/exec, extension: {audience: hush, count: [1, true]}}]}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login, provideClusterInfo: true}}}]

- name: cluster information that is not asked for
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test", extensions: [{name: other, extension: 1}, {name: client.authentication.k8s.io/exec, extension: {audience: hush, count: [1, true]}}]}}]
      users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login}}}]

- name: a plugin beside a token
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {token: hush, exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login}}}]

- name: a plugin and a provider
  error: 'remove `auth-provider`'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {auth-provider: {name: oidc}, exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: login}}}]

- name: the provider gcp
  error: 'gke-gcloud-auth-plugin'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {auth-provider: {name: gcp, config: {id-token: hush}}}}]

- name: the provider azure
  error: 'kubelogin convert-kubeconfig'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {auth-provider: {name: azure, config: {id-token: hush}}}}]

- name: the provider oidc
  error: 'kubectl oidc-login'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {auth-provider: {name: oidc, config: {id-token: hush}}}}]

- name: the provider acme
  error: 'exec plugin'
  files:
    config: |
      current-context: x
      contexts: [{name: x, context: {cluster: c, user: u}}]
      clusters: [{name: c, cluster: {server: "https://shop.test"}}]
      users: [{name: u, user: {auth-provider: {name: acme, config: {id-token: hush}}}}]
