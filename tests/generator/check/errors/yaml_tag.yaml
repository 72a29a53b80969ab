types: !include more.yaml
