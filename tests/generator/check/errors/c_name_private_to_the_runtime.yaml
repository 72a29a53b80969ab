types:
  ref__list: list<int>
