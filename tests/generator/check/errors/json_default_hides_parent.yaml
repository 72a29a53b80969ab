types:
  Message: {abstract: true, json: {tag_key: type}}
  Request: {extends: Message, json: {tag_key: command}}
  Ping: {extends: Request, json: {default: true}}
