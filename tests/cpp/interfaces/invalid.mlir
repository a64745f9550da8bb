"shop.item"() {price = 7, stolen} : () -> ()
// -----
"shop.item"() ({}) {price = 7} : () -> ()
