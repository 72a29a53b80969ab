tracked: true
imports: [parts/untracked_base.yaml]
types:
  Circle: {extends: Shape}
