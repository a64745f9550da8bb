"x.item"() {shop.max_price = -5 : i32, fresh = #shop.yes} : () -> ()
// -----
"x.item"() {shop.max_price = "five"} : () -> !shop.count
// -----
"x.item"() : () -> !shop.other
