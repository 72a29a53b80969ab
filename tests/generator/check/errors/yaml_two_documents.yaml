doc: One
---
doc: Two
