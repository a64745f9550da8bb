%r:3 = "shop.sort"() <{aisle = 4 : i32, resultSegmentSizes = array<i32: 2, 1>}> : () -> (i32, i32, i32)
%a = "x.v"() : () -> i32
"shop.pack"(%a, %a, %a) <{operandSegmentSizes = array<i32: 1, 2>}> : (i32, i32, i32) -> ()
%s:2 = "shop.swap"(%a, %a) <{operandSegmentSizes = array<i32: 0, 2>, resultSegmentSizes = array<i32: 1, 1>}> : (i32, i32) -> (i32, i32)
"shop.shelve"(%a, %a, %a) <{operandSegmentSizes = array<i32: 1, 2>}> : (i32, i32, i32) -> ()
"shop.bags"(%a, %a, %a) <{sizes = array<i32: 2, 0, 1>}> : (i32, i32, i32) -> () // BEFORE 24
"shop.crates"(%a, %a, %a) <{sizes = array<i32: 2, 0, 1>}> : (i32, i32, i32) -> ()
shop.crates (%a), (%a) : (i32), (i32)
"shop.count"() : () -> () // BEFORE 23
shop.count upto 3 items // BEFORE 23
%n = shop.names %a by 2 : (i32) -> i32
shop.order large
shop.wrap ribbon = 1, paper = 2
shop.wrap box <small>

"x.v"() {a = #shop.shelf<height = 9, widths = 2, 3>, b = #shop.shelf<widths = [], height = 9>} : () -> () // BEFORE 23
"x.v"() {a = #shop.rack<widths = [2, 3], height = 9>, b = #shop.rack<height = 9, widths = []>} : () -> () // BEFORE 23
"x.v"() {a = #shop.bin<goods = [1, 2]>, b = #shop.bin<goods = [1], [2]>, c = #shop.bin<>} : () -> () // BEFORE 23
"x.v"() {a = #shop.bin<label = "l", goods = [1, "]"], 2>, b = #shop.bin<goods = [1, 2], label = "l">} : () -> () // BEFORE 23
%c:2 = "x.v"() : () -> (!shop.cart<top = [i1, i2], bottom = i3, i4>, !shop.cart<top = [], bottom = []>) // BEFORE 23
"x.v"() {a = #shop.note<"eggs" inside>, b = #shop.note<>} : () -> ()
