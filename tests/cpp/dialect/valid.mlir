// FLAGS: -hooks -canonicalize
// FLAGS: -sale
"x.item"() {shop.max_price = 5 : i32, fresh = #shop.yes} : () -> !shop.count
