```yaml
types: {}
```
