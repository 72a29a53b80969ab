types:
  Queue:
    fields:
      small: list<uint8>
      numbers: list<int32>
      texts: list<string>
