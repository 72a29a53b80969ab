types:
  Message: {json: {tag_key: type}}
  Request: {extends: Message, json: {tag_key: command}}
  Step: {extends: Request, json: {tag_key: type}}
