"x.item"() {shop.max_price = "five"} : () -> !shop.count
// -----
"x.item"() : () -> !shop.other
