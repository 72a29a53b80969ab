types:
  Message: {json: {tag_key: type}, fields: {command: string}}
  Request: {extends: Message, json: {tag_key: command}}
