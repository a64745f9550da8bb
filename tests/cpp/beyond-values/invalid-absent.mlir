shop.cap : [i32]
