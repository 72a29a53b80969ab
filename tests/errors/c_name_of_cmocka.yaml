types:
  CMUnitTest: {}
