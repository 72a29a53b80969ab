imports: [parts/tracked_base.yaml]
types:
  Circle: {extends: Shape}
