%r = shop.sort <{aisle = 4 : i32, resultSegmentSizes = array<i32: 1>}> : i32
// -----
%r = shop.sort <{aisle = 4 : i32, operandSegmentSizes = array<i32: 1, 0>}> : i32
// -----
"x.v"() {a = #shop.shelf<widths = [2 3], height = 9>} : () -> ()
// -----
shop.wrap paper = 2 ribbon = 1
// -----
shop.order huge
