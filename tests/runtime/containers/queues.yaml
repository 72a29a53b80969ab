types:
  Queue:
    fields:
      small: list<uint8>
      numbers: list<int32>
      texts: list<string>
      tasks: list<Task>
  Task: {fields: {number: int}}
