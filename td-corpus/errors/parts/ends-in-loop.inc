foreach size = [1, 2] in
