// FLAGS: -builders
// FLAGS: -storage
// FLAGS: -traits
// FLAGS: -mlir-print-debuginfo -mlir-print-local-scope
"use"() {a = #garden.sun} : () -> ()
"use"() {a = #garden.tree<3, "pinus \"nigra\"">} : () -> ()
"use"() {a = #garden<season spring>} : () -> ()
"use"() {a = #garden<row[]>} : () -> ()
"use"() {a = #garden<row[<1, "a">, #garden.tree<2, "b">]>} : () -> ()
"use"() {a = #garden.numbers<12 [1, -2] 1>} : () -> ()
"use"() {a = #garden.handmade<4>} : () -> ()
"use"() {a = #garden.place<2>} : () -> () // SINCE 20
"use"() {a = #garden.yield<1>} : () -> ()
"use"() {a = #garden.yield<1> : i32} : () -> ()
"use"() {a = #garden.count<all> : i7} : () -> ()
"use"() {a = #garden.nest<<1, "a"> and #garden.tree<2, "b"> of f32>} : () -> ()
"use"() {a = #garden.nest<#garden.tree<1, "a"> and <2, "b"> of i32>} : () -> ()
"use"() {a = #garden.marks<()[1]{}:,=?+* - -> ... word(a.b) 2 x: y>} : () -> () // SINCE 22
"use"() {a = #garden.marks<()[1]{}:,=?+* -> ... word(a.b) 2 x: y>} : () -> () // BEFORE 22
"use"() {a = #garden.list<i1>} : () -> ()
"use"() {a = #garden.list<1, i1>} : () -> ()
"use"() {a = #garden.list<i1, 4>} : () -> ()
"use"() {a = #garden.list<i1, 3>} : () -> ()
"use"() {a = #garden.list<1, i1, 4, 5>} : () -> ()
"use"() {a = #garden.all<a = 1, b_c = 2>} : () -> ()
"use"() {a = #garden.all<b_c = 2, a = 1>} : () -> ()
"use"() {a = #garden.some<b = 1, d = <1, "a">>} : () -> ()
"use"() {a = #garden.some<d = <1, "a">, c = 0, b = 1, a = 4>} : () -> ()
"use"() {a = #garden.some<a = 3, b = 1, c = 2, d = <1, "a">>} : () -> ()
"use"() {a = #garden.any<of>} : () -> ()
"use"() {a = #garden.any<of a = 3>} : () -> ()
"use"() {a = #garden.any<of a = 1>} : () -> ()
"use"() {a = #garden.any<of b = 1>} : () -> ()
"use"() {a = #garden.any<of c = "x">} : () -> ()
"use"() {a = #garden.any<of c = "x", a = 1>} : () -> ()
"use"() {a = #garden.any<of c = "x", b = 2, a = 1>} : () -> ()
"use"() {a = #garden.groups<no_b ?>} : () -> ()
"use"() {a = #garden.groups<1 * b 2 c 4 (e = 1, d = 2) [1, 2]>} : () -> ()
"use"() {a = #garden.groups<b 2 (e = 1)>} : () -> ()
"use"() {a = #garden.groups<b 3 c 4 ()>} : () -> ()
"use"() {a = #garden.groups<0 * no_b ? [1]>} : () -> ()
"use"() {a = #garden.hooks<1 2>} : () -> ()
"use"() {a = #garden.hooks<1 2 *3>} : () -> ()
"use"() {a = #garden.hooks<1 2 d 1>} : () -> ()
"use"() {a = #garden.hooks<1 2 *3 d 4>} : () -> ()
"use"() {a = #garden.fixed<1>} : () -> ()
"use"() {a = #garden.share<"%%%">} : () -> ()
"use"() {a = #garden.share<"%" : i8>} : () -> ()
"use"() {a = #garden.share<"" : f16>} : () -> ()
"use"() {a = #garden.weed} : () -> ()
"use"() : () -> !garden.soil
"use"() : () -> !garden.empty<>
"use"() : () -> !garden.bed<1 by 2, f32>
"use"() : () -> !garden.pot<[i1, !garden.soil]>
"use"() : () -> !garden.pot<[i1], #garden.sun>
"use"() : () -> !garden.fence<3>
"use"() : () -> !garden.weed
"use"() : () -> () loc(#garden.place<1>) // SINCE 20

%plots:2 = "x.plots"() : () -> (!garden.plot<1 2>, !garden.plot<2 1>)
"x.use"(%plots#0) : (!garden.plot<1 2>) -> ()

"use"() {a = #garden<sowing spring>} : () -> () // BEFORE 24
"use"() {a = #garden.sowing<spring>} : () -> () // SINCE 24
"use"() {a = #garden<word of 1>} : () -> ()
"use"() {a = #garden<pair 1, 2>} : () -> ()
"use"() {a = #garden<blank 1>} : () -> ()
"use"() {a = #garden<tight[1]>} : () -> ()
"use"() {a = #garden.perhaps} : () -> ()
"use"() {a = #garden<perhaps(1)>} : () -> ()
"use"() {a = #garden.short<spring, of 1, 2>} : () -> ()
"use"() {a = #garden.arrays<a = [1, 2]>} : () -> () // SINCE 23
"use"() {a = #garden.arrays<a = [1], b = [2, 3]>} : () -> () // SINCE 23
"use"() {a = #garden.arrays<b = [2], a = [1], c = 3, 4>} : () -> () // SINCE 23
"use"() {a = #garden.plan<sow = spring>} : () -> () // SINCE 24
"use"() {a = #garden.plan<reap = autumn, sow = autumn>} : () -> () // SINCE 24
"use"() {a = #garden.plan<sow = spring, prune = autumn, reap = spring>} : () -> () // SINCE 24
"use"() {a = #garden.rota<<dig, weed> : first = [weed, dig], last = dig, weed>} : () -> () // SINCE 24
"use"() : () -> (!garden.hedge<3 by 1, i8>, !garden.path<2>, !garden.lawn) // SINCE 23
