types:
	Count: int
