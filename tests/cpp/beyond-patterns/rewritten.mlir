// FLAGS: -rewrite -mlir-print-debuginfo -mlir-print-local-scope
// A rule must fire on just the ops that are marked so.
%a = "x.a"() : () -> i32
%b = "x.b"() : () -> i32
%wide = "x.wide"() : () -> i64
%empty = "shop.empty"() : () -> i32
%wrapped = "shop.wrap"(%a) : (i32) -> i32
%kept = "shop.keep"(%a) : (i32) -> i32
%count = "shop.count"(%b) : (i32) -> index
%pair:2 = "shop.pair"(%a) : (i32) -> (i32, i64)

// `either` after an attribute
%r9 = "shop.kind"(%a, %empty) <{kind = 0 : i32}> {fires} : (i32, i32) -> i32
%r10 = "shop.kind"(%empty, %a) <{kind = 0 : i32}> {fires} : (i32, i32) -> i32

// Equal operands, before any constraint
%r11 = "shop.two"(%a, %a) <{rule = "equal"}> {fires} : (i32, i32) -> i32
%r12 = "shop.two"(%a, %b) <{rule = "equal"}> : (i32, i32) -> i32

// The same dag twice, and equal ranges
%r13 = "shop.keep"(%a) : (i32) -> i32
%r14 = "shop.two"(%kept, %r13) <{rule = "same dag"}> {fires} : (i32, i32) -> i32
%r15 = "shop.keep"(%b) : (i32) -> i32
%r16 = "shop.two"(%kept, %r15) <{rule = "same dag"}> : (i32, i32) -> i32
%r17 = "shop.bag"(%a, %b) : (i32, i32) -> i32
%r18 = "shop.box"(%a, %b) : (i32, i32) -> i32
%r19 = "shop.two"(%r17, %r18) <{rule = "ranges"}> {fires} : (i32, i32) -> i32
%r20 = "shop.box"(%a, %a) : (i32, i32) -> i32
%r21 = "shop.two"(%r17, %r20) <{rule = "ranges"}> : (i32, i32) -> i32

// One result of several, and constraints on the values of a range
%r22 = "shop.one"(%pair#1) <{rule = "second"}> {fires} : (i64) -> i32
%r23 = "shop.one"(%pair#0) <{rule = "second"}> : (i32) -> i32
%r24 = "shop.bag"(%a, %wide) : (i32, i64) -> i32
%r25 = "shop.one"(%r17) <{rule = "each"}> {fires} : (i32) -> i32
%r26 = "shop.one"(%r24) <{rule = "each"}> : (i32) -> i32
%r27 = "shop.one"(%r24) <{rule = "element"}> {fires} : (i32) -> i32
%r28 = "shop.one"(%r17) <{rule = "element"}> : (i32) -> i32

// What a variadic operand is given
%r29 = "shop.two"(%a, %b) <{rule = "nested"}> {fires} : (i32, i32) -> i32
%r30 = "shop.one"(%a) <{rule = "single"}> {fires} : (i32) -> i32
%r31 = "shop.one"(%pair#0) <{rule = "pack"}> {fires} : (i32) -> i32

// Sizes of groups, and absent operands
%r32 = "shop.maybe"(%b) : (i32) -> i32
%r33 = "shop.one"(%r32) <{rule = "groups"}> {fires} : (i32) -> i32
%r34 = "shop.maybe"() : () -> i32
%r35 = "shop.one"(%r34) <{rule = "groups"}> {fires} : (i32) -> i32

// Names that C++ has
%r36 = "shop.two"(%kept, %b) <{rule = "names"}> {fires} : (i32, i32) -> i32

// A failed order leaves no location behind
%r37 = "shop.keep"(%wrapped) : (i32) -> i32
%r38 = "shop.wrap"(%b) : (i32) -> i32
%r39 = "shop.keep"(%r38) : (i32) -> i32
%r40 = "shop.two"(%r37, %r39) <{rule = "stale"}> : (i32, i32) -> i32
%r41 = "shop.wrap"(%b) : (i32) -> i32
%r42 = "shop.keep"(%r41) : (i32) -> i64
%r43 = "shop.keep"(%wrapped) : (i32) -> i32
%r44 = "shop.two"(%r42, %r43) <{rule = "stale"}> {fires} : (i64, i32) -> i32

// Nested `either`s, on a chain that matches and on one that does not
%m0 = "shop.mix"(%empty, %empty) : (i32, i32) -> i32
%m1 = "shop.mix"(%m0, %m0) : (i32, i32) -> i32
%m2 = "shop.mix"(%m1, %m1) : (i32, i32) -> i32
%m3 = "shop.mix"(%m2, %m2) : (i32, i32) -> i32
%m4 = "shop.mix"(%m3, %m3) : (i32, i32) -> i32
%m5 = "shop.mix"(%m4, %m4) : (i32, i32) -> i32
%m6 = "shop.mix"(%m5, %m5) : (i32, i32) -> i32
%m7 = "shop.mix"(%m6, %m6) : (i32, i32) -> i32
%m8 = "shop.mix"(%m7, %m7) : (i32, i32) -> i32
%m9 = "shop.mix"(%m8, %m8) : (i32, i32) -> i32
%m10 = "shop.mix"(%m9, %m9) : (i32, i32) -> i32
%m11 = "shop.mix"(%m10, %m10) : (i32, i32) -> i32
%m12 = "shop.mix"(%m11, %m11) : (i32, i32) -> i32
%m13 = "shop.mix"(%m12, %m12) : (i32, i32) -> i32
%m14 = "shop.mix"(%m13, %m13) : (i32, i32) -> i32
%m15 = "shop.mix"(%m14, %m14) : (i32, i32) -> i32
%m16 = "shop.mix"(%m15, %m15) : (i32, i32) -> i32
%m17 = "shop.mix"(%m16, %m16) : (i32, i32) -> i32
%m18 = "shop.mix"(%m17, %m17) : (i32, i32) -> i32
%m19 = "shop.mix"(%m18, %m18) : (i32, i32) -> i32
%m20 = "shop.mix"(%m19, %m19) : (i32, i32) -> i32
%m21 = "shop.mix"(%m20, %m20) : (i32, i32) -> i32
%m22 = "shop.mix"(%m21, %m21) : (i32, i32) -> i32
%m23 = "shop.mix"(%m22, %m22) : (i32, i32) -> i32
%m24 = "shop.mix"(%m23, %m23) : (i32, i32) -> i32
%m25 = "shop.mix"(%m24, %m24) : (i32, i32) -> i32
%m26 = "shop.mix"(%m25, %m25) : (i32, i32) -> i32
%m27 = "shop.mix"(%m26, %m26) : (i32, i32) -> i32
%m28 = "shop.mix"(%m27, %m27) : (i32, i32) -> i32
%m29 = "shop.mix"(%m28, %m28) : (i32, i32) -> i32
%m30 = "shop.mix"(%m29, %m29) : (i32, i32) -> i32
%m31 = "shop.mix"(%m30, %m30) : (i32, i32) -> i32
%m32 = "shop.mix"(%m31, %m31) : (i32, i32) -> i32
%m33 = "shop.mix"(%m32, %m32) : (i32, i32) -> i32
%m34 = "shop.mix"(%m33, %m33) : (i32, i32) -> i32
%m35 = "shop.mix"(%m34, %m34) : (i32, i32) -> i32
%m36 = "shop.mix"(%m35, %m35) : (i32, i32) -> i32
%m37 = "shop.mix"(%m36, %m36) : (i32, i32) -> i32
%m38 = "shop.mix"(%m37, %m37) : (i32, i32) -> i32
%m39 = "shop.mix"(%m38, %m38) : (i32, i32) -> i32
%m = "shop.one"(%m39) <{rule = "chain"}> {fires} : (i32) -> i32
%n0 = "shop.mix"(%a, %a) : (i32, i32) -> i32
%n1 = "shop.mix"(%n0, %n0) : (i32, i32) -> i32
%n2 = "shop.mix"(%n1, %n1) : (i32, i32) -> i32
%n3 = "shop.mix"(%n2, %n2) : (i32, i32) -> i32
%n4 = "shop.mix"(%n3, %n3) : (i32, i32) -> i32
%n5 = "shop.mix"(%n4, %n4) : (i32, i32) -> i32
%n6 = "shop.mix"(%n5, %n5) : (i32, i32) -> i32
%n7 = "shop.mix"(%n6, %n6) : (i32, i32) -> i32
%n8 = "shop.mix"(%n7, %n7) : (i32, i32) -> i32
%n9 = "shop.mix"(%n8, %n8) : (i32, i32) -> i32
%n10 = "shop.mix"(%n9, %n9) : (i32, i32) -> i32
%n11 = "shop.mix"(%n10, %n10) : (i32, i32) -> i32
%n12 = "shop.mix"(%n11, %n11) : (i32, i32) -> i32
%n13 = "shop.mix"(%n12, %n12) : (i32, i32) -> i32
%n14 = "shop.mix"(%n13, %n13) : (i32, i32) -> i32
%n15 = "shop.mix"(%n14, %n14) : (i32, i32) -> i32
%n16 = "shop.mix"(%n15, %n15) : (i32, i32) -> i32
%n17 = "shop.mix"(%n16, %n16) : (i32, i32) -> i32
%n18 = "shop.mix"(%n17, %n17) : (i32, i32) -> i32
%n19 = "shop.mix"(%n18, %n18) : (i32, i32) -> i32
%n20 = "shop.mix"(%n19, %n19) : (i32, i32) -> i32
%n21 = "shop.mix"(%n20, %n20) : (i32, i32) -> i32
%n22 = "shop.mix"(%n21, %n21) : (i32, i32) -> i32
%n23 = "shop.mix"(%n22, %n22) : (i32, i32) -> i32
%n24 = "shop.mix"(%n23, %n23) : (i32, i32) -> i32
%n25 = "shop.mix"(%n24, %n24) : (i32, i32) -> i32
%n26 = "shop.mix"(%n25, %n25) : (i32, i32) -> i32
%n27 = "shop.mix"(%n26, %n26) : (i32, i32) -> i32
%n28 = "shop.mix"(%n27, %n27) : (i32, i32) -> i32
%n29 = "shop.mix"(%n28, %n28) : (i32, i32) -> i32
%n30 = "shop.mix"(%n29, %n29) : (i32, i32) -> i32
%n31 = "shop.mix"(%n30, %n30) : (i32, i32) -> i32
%n32 = "shop.mix"(%n31, %n31) : (i32, i32) -> i32
%n33 = "shop.mix"(%n32, %n32) : (i32, i32) -> i32
%n34 = "shop.mix"(%n33, %n33) : (i32, i32) -> i32
%n35 = "shop.mix"(%n34, %n34) : (i32, i32) -> i32
%n36 = "shop.mix"(%n35, %n35) : (i32, i32) -> i32
%n37 = "shop.mix"(%n36, %n36) : (i32, i32) -> i32
%n38 = "shop.mix"(%n37, %n37) : (i32, i32) -> i32
%n39 = "shop.mix"(%n38, %n38) : (i32, i32) -> i32
%n = "shop.one"(%n39) <{rule = "chain"}> : (i32) -> i32

// Sizes of groups of results, and an optional result
%s1:3 = "shop.sort"(%wrapped) <{resultSegmentSizes = array<i32: 1, 2>}> {fires} : (i32) -> (i32, i64, f32)
%s2 = "shop.sort"(%wrapped) <{resultSegmentSizes = array<i32: 0, 1>}> {fires} : (i32) -> i64

// C++ that captures a property and returns an `Operation *`, and a constraint on five names
%s3 = "shop.one"(%a) <{rule = "returned"}> {fires} : (i32) -> i32
%s4 = "shop.one"(%a) <{rule = "five"}> {fires} : (i32) -> i32
%replaced = "shop.old"() <{count = 3 : i64, title = "t"}> {fires} : () -> i32
%inner = "shop.new"() <{count = 4 : i64, title = "u"}> {fires} : () -> i32
