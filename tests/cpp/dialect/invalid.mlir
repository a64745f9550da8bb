shop.open
// -----
"shop.open"() : () -> ()
