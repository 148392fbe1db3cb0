# comment
a:
- b: 'it''s'
  c: "x\ty"
- - 0644
  - ~
d: |+
  one

   two
e: plain
  folded # end
f: []
