let price = 3 in
