foreach size = [1,
