%i = "test.value"() : () -> i32

shop.order large
shop.order "very large" {extra}
shop.enums dark none [none] none ()
shop.enums "light" bow | bag [bow, bag] "bag|bow" (bag|bow) large round "very large" attributes {extra}
shop.enums dark bag [bow] bow (none) small round small

shop.wrap
shop.wrap ribbon = 1
shop.wrap ribbon = 1, paper = 2 {extra}
shop.send ()
shop.send (goods(%i, %i) and tag <1> and fast) size large -> insured
shop.send (tag #shop.tag<2>) size small

shop.attributes 1 <count = 2>
shop.attributes 1 <count = 2, size = small, note = "x", fast = unit> {extra}
shop.attributes 1 <{count = 2 : i32, size = #shop.size<large>, fast}>
shop.attributes 1 <note = "y", dense = [1, 2], type = i8, fast, label = @a, quoted = bag | bow, commas = [bag, bow], bars = bow|bag, tone = light, round = (large), size = "very large", tag = <3>, any = 4 : i8, count = 5>
shop.properties <name = "n", widths = array<i64: 1, 2>>
shop.properties <name = "n", widths = array<i64>, fast = unit_absent, fresh = unit, limit = 3, maybe = none>
shop.properties <count = 1, size = large, maybe = 2, paid = true, limit = 4, fresh = unit_absent, fast, extras = 3 : i32, name = "n", widths = array<i64: 1>>
shop.properties <{name = "n", widths = array<i64: 1>, limit = 5}>
%r:2 = shop.sizes %i, %i <resultSegmentSizes = [2, 0], operandSegmentSizes = [1, 1]> : (i32, i32) -> (i32, i32)
shop.sizes <{resultSegmentSizes = array<i32: 0, 0>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
shop.crates (%i), (%i, %i)
shop.bags (%i), () {extra}
shop.empty
shop.empty <> {extra}
shop.empty <{}>
shop.by_hand <count = 7>
