types:
  Numbers: map<int64, int32>
  Words: set<string>
