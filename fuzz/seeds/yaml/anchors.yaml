a: &x {k: 1_000, on: .5}
b:
  <<: [*x]
  ? k
  : !!str 2
c: >-
  one
  two
d: [-f, -, !!binary YQ==]
