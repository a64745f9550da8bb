"use"() {a = #garden.cloud} : () -> ()
// -----
"use"() {a = #garden<42>} : () -> ()
// -----
"use"() {a = #garden.tree} : () -> ()
// -----
"use"() {a = #garden.tree<x>} : () -> ()
// -----
"use"() {a = #garden.tree<1 "a">} : () -> ()
// -----
"use"() {a = #garden.tree<1, a>} : () -> ()
// -----
"use"() {a = #garden.tree<0, "a">} : () -> ()
// -----
"use"() {a = #garden<season winter>} : () -> ()
// -----
"use"() {a = #garden<row[1]>} : () -> ()
// -----
"use"() {a = #garden.numbers<1 [] 1>} : () -> ()
// -----
"use"() {a = #garden.handmade<>} : () -> ()
// -----
"use"() {a = #garden.count<all>} : () -> ()
// -----
"use"() {a = #garden.count<all> : f32} : () -> ()
// -----
"use"() {a = #garden.count<some> : i1} : () -> ()
// -----
"use"() {a = #garden.nest<<1, "a"> or <1, "a"> of i32>} : () -> ()
// -----
"use"() {a = #garden.nest<<1, "a"> and #garden.sun of i32>} : () -> ()
// -----
// SINCE 20
"use"() {a = #garden.nest<<1, "a"> and <1, "a"> of i1>} : () -> ()
// -----
"use"() {a = #garden.marks<()[1]{}:,=?+*+>} : () -> ()
// -----
"use"() {a = #garden.list<1 i1>} : () -> ()
// -----
"use"() {a = #garden.list<i1,>} : () -> ()
// -----
"use"() {a = #garden.list<i1, 3, 4>} : () -> ()
// -----
"use"() {a = #garden.all<>} : () -> ()
// -----
"use"() {a = #garden.all<a = 1>} : () -> ()
// -----
"use"() {a = #garden.all<a 1>} : () -> ()
// -----
"use"() {a = #garden.all<a = 1, a = 2>} : () -> ()
// -----
"use"() {a = #garden.all<a = 1, z = 2>} : () -> ()
// -----
"use"() {a = #garden.all<a = 1, b_c = 2, a = 3>} : () -> ()
// -----
"use"() {a = #garden.all<a = x>} : () -> ()
// -----
"use"() {a = #garden.some<>} : () -> ()
// -----
"use"() {a = #garden.some<a = 1>} : () -> ()
// -----
"use"() {a = #garden.some<b = 1>} : () -> ()
// -----
"use"() {a = #garden.some<b = x>} : () -> ()
// -----
"use"() {a = #garden.some<b = 1, >} : () -> ()
// -----
"use"() {a = #garden.any<of a = 1, >} : () -> ()
// -----
"use"() {a = #garden.any<of z = 1>} : () -> ()
// -----
"use"() {a = #garden.any<of a>} : () -> ()
// -----
"use"() {a = #garden.groups<1 no_b ?>} : () -> ()
// -----
"use"() {a = #garden.groups<?>} : () -> ()
// -----
"use"() {a = #garden.groups<b 1 c>} : () -> ()
// -----
"use"() {a = #garden.groups<no_b>} : () -> ()
// -----
"use"() {a = #garden.groups<no_b (d = 1>} : () -> ()
// -----
"use"() {a = #garden.hooks<x>} : () -> ()
// -----
"use"() {a = #garden.hooks<1 2 *x>} : () -> ()
// -----
"use"() {a = #garden.hooks<1 2 d x>} : () -> ()
// -----
"use"() {a = #garden.fixed<none>} : () -> ()
// -----
"use"() {a = #garden.fixed<x>} : () -> ()
// -----
"use"() {a = #garden.share<1>} : () -> ()
// -----
"use"() {a = #garden.weed<1>} : () -> ()
// -----
"use"() : () -> !garden.cloud
// -----
"use"() : () -> !garden<42>
// -----
"use"() : () -> !garden.empty<1>
// -----
"use"() : () -> !garden.bed<3 by 2, f32>
// -----
"use"() : () -> !garden.bed<1 by 2, i32>
// -----
"use"() : () -> !garden.pot<[]>
// -----
"use"() : () -> !garden.pot<[i1], >
// -----
"use"() : () -> !garden.fence<>
// -----
"use"() : () -> !garden.weed<1>
// -----
// SINCE 23
"use"() {a = #garden.arrays<a = 1>} : () -> ()
// -----
// SINCE 23
"use"() {a = #garden.arrays<a = [1 2]>} : () -> ()
// -----
// SINCE 23
"use"() {a = #garden.arrays<a = [x]>} : () -> ()
// -----
// SINCE 24
"use"() {a = #garden.plan<sow = winter>} : () -> ()
// -----
// SINCE 24
"use"() {a = #garden.rota<<dig> : first = dig, last = dig>} : () -> ()
// -----
// SINCE 23
"use"() : () -> !garden.hedge<1 by 3, i8>
// -----
// SINCE 23
"use"() : () -> !garden.hedge<3 by 0, i8>
// -----
// SINCE 23
"use"() : () -> !garden.path<1>
