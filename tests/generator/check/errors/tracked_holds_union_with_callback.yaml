tracked: true
callbacks:
  OnClick: {}
types:
  Action: {one_of: {command: string, handler: OnClick}}
  Button:
    fields:
      action: Action
