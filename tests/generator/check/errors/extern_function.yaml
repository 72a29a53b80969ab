externs:
  Text: {c: char *, free: free()}
