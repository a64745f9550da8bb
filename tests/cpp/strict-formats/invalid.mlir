shop.order <large>
// -----
shop.order "tiny"
// -----
shop.order large {size = #shop.size<small>}
// -----
shop.enums dark "bag"
// -----
shop.enums dark bag | box
// -----
shop.enums dark bag | 1
// -----
shop.enums dark bag [bag | bow]
// -----
shop.enums dark bag [bag] none () attributes {size = 1, bars = 2}
// -----
shop.wrap paper = 2 ribbon = 1
// -----
shop.wrap paper = 2, bow
// -----
shop.wrap paper = 2, paper = 3
// -----
shop.wrap paper = , ribbon = 1
// -----
shop.send (fast tag <1>)
// -----
shop.send () insured ->
// -----
shop.attributes 1
// -----
shop.attributes 1 <>
// -----
shop.attributes 1 <count = 2,>
// -----
shop.attributes 1 <count = 2 fast>
// -----
shop.attributes 1 <count = 2, count = 3>
// -----
shop.attributes 1 <count = 2, fast, fast>
// -----
shop.attributes 1 <count = 2, shown = 3>
// -----
shop.attributes 1 <count>
// -----
shop.attributes 1 <other>
// -----
shop.attributes 1 <count = "2">
// -----
shop.attributes 1 <count = 2, size = <large>>
// -----
shop.attributes 1 <count = 2, commas = bag>
// -----
shop.attributes 1 <count = 2, quoted = "bag">
// -----
shop.attributes 1 <count = 2> {fast}
// -----
shop.attributes 1 <{}>
// -----
shop.attributes 1 <{count = 2 : i32, other}>
// -----
shop.attributes 1 <{count = 2 : i32}
// -----
shop.properties <name = "n">
// -----
shop.properties <name = 1>
// -----
shop.properties <widths = [1]>
// -----
shop.properties <fast = true>
// -----
shop.properties <maybe = perhaps>
// -----
shop.properties <{name = 1, widths = array<i64>}>
// -----
shop.sizes : () -> ()
// -----
shop.sizes <operandSegmentSizes = [0]> : () -> ()
// -----
shop.sizes <operandSegmentSizes = 0> : () -> ()
// -----
shop.sizes <{operandSegmentSizes = array<i32: 0>}> : () -> ()
// -----
shop.sizes <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
// -----
shop.crates <sizes = [0]>
// -----
shop.crates <{sizes = array<i32>}>
// -----
shop.bags {sizes = array<i32>}
// -----
shop.empty <other = 1>
