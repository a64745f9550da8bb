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

// Sources
%r9 = "shop.keep"(%wrapped) : (i32) -> i32
%r10 = "shop.two"(%r9, %count) <{rule = "nested"}> {fires} : (i32, index) -> i32
"x.use"(%r10) : (i32) -> ()
%r12 = "shop.two"(%kept, %count) <{rule = "nested"}> : (i32, index) -> i32
%wrappedWide = "shop.wrap"(%wide) : (i64) -> i64
%r14 = "shop.keep"(%wrappedWide) : (i64) -> i32
%r15 = "shop.two"(%r14, %count) <{rule = "nested"}> : (i32, index) -> i32
%r16 = "shop.two"(%a, %kept) <{rule = "twice"}> {fires} : (i32, i32) -> i32
%r17 = "shop.two"(%b, %kept) <{rule = "twice"}> : (i32, i32) -> i32
%m18 = "shop.mix"(%a, %count) : (i32, index) -> i32
%r18 = "shop.one"(%m18) <{rule = "either"}> {fires} : (i32) -> i32
%m19 = "shop.mix"(%count, %a) : (index, i32) -> i32
%r19 = "shop.one"(%m19) <{rule = "either"}> {fires} : (i32) -> i32
%m20 = "shop.mix"(%count, %wide) : (index, i64) -> i32
%r20 = "shop.one"(%m20) <{rule = "either"}> : (i32) -> i32
%m21 = "shop.mix"(%a, %b) : (i32, i32) -> i32
%r21 = "shop.one"(%m21) <{rule = "either"}> : (i32) -> i32
%r22 = "shop.mix"(%empty, %b) : (i32, i32) -> i32
%m23 = "shop.mix"(%r22, %wrapped) : (i32, i32) -> i32
%r23 = "shop.one"(%m23) <{rule = "eithers"}> {fires} : (i32) -> i32
%m24 = "shop.mix"(%wrapped, %r22) : (i32, i32) -> i32
%r24 = "shop.one"(%m24) <{rule = "eithers"}> {fires} : (i32) -> i32
%m25 = "shop.mix"(%r22, %r22) : (i32, i32) -> i32
%r25 = "shop.one"(%m25) <{rule = "eithers"}> : (i32) -> i32
%r26 = "shop.bag"(%b, %wrapped, %b) : (i32, i32, i32) -> i32
%r27 = "shop.one"(%r26) <{rule = "variadic"}> {fires} : (i32) -> i32
%r28 = "shop.bag"(%b, %wrapped, %a) : (i32, i32, i32) -> i32
%r29 = "shop.one"(%r28) <{rule = "variadic"}> : (i32) -> i32
%r30 = "shop.bag"(%b, %wrapped) : (i32, i32) -> i32
%r31 = "shop.one"(%r30) <{rule = "variadic"}> : (i32) -> i32
%r32 = "x.priced"() {price = 5 : i32} : () -> i32
%r33 = "shop.one"(%r32) <{rule = "captured"}> {fires} : (i32) -> i32
%r34 = "x.priced"() {price = 5 : i64} : () -> i32
%r35 = "shop.one"(%r34) <{rule = "captured"}> : (i32) -> i32
%r36 = "x.priced"() {price = 5 : i32} : () -> i64
%r37 = "shop.one"(%r36) <{rule = "captured"}> : (i64) -> i32
%r38 = "x.priced"() : () -> i32
%r39 = "shop.one"(%r38) <{rule = "captured"}> : (i32) -> i32
%r40 = "shop.one"(%pair#1) <{rule = "results"}> {fires} : (i64) -> i32
%r41 = "shop.maybe"(%a) : (i32) -> i32
%r42 = "shop.one"(%r41) <{rule = "optional"}> {fires} : (i32) -> i32 // SINCE 21
%r43 = "shop.maybe"() : () -> i32
%r44 = "shop.one"(%r43) <{rule = "optional"}> {fires} : (i32) -> i32 // SINCE 21

// Constraints
%r45:2 = "shop.pair"(%b) : (i32) -> (i32, i64)
%r46 = "shop.two"(%a, %r45#0) <{rule = "constraints"}> {fires} : (i32, i32) -> i32
%r47 = "shop.two"(%wide, %r45#0) <{rule = "constraints"}> : (i64, i32) -> i64
%r48 = "shop.two"(%a, %r45#0) <{rule = "constraints"}> : (i32, i32) -> i64
%r49 = "shop.two"(%a, %pair#0) <{rule = "constraints"}> : (i32, i32) -> i32

// Attributes and properties
%r50 = "shop.tag"() <{amount = 1 : i32, size = 1 : i32}> {fires} : () -> i32
%r51 = "shop.tag"() <{amount = 1 : i32, note = "n", shelf = 3 : i32, fresh, size = 1 : i32}> {fires} : () -> i32
%r52 = "shop.tag"() <{amount = 2 : i32, size = 1 : i32}> {fires} : () -> i32
%r53 = "shop.tag"() <{amount = 2 : i32, note = "n", size = 1 : i32}> : () -> i32
%r54 = "shop.tag"() <{amount = 3 : i32, note = "n", fresh, size = 1 : i32}> {fires} : () -> i32
%r55 = "shop.tag"() <{amount = 3 : i32, fresh, size = 1 : i32}> : () -> i32
%r56 = "shop.tag"() <{amount = 3 : i32, note = "n", size = 1 : i32}> : () -> i32
%r57 = "shop.tag"() <{amount = 3 : i32, note = "n", shelf = 8 : i32, fresh, size = 1 : i32}> : () -> i32
%r58 = "shop.tag"() <{amount = 2 : i32, size = 2 : i32}> : () -> i32
%r59 = "shop.old"() <{count = 1 : i64, title = "t"}> {fires} : () -> i32 // SINCE 21
%r60 = "shop.old"() <{count = 5 : i64, title = ""}> {fires} : () -> i32 // SINCE 21
%r61 = "shop.old"() <{count = 5 : i64, title = "t"}> : () -> i32
%r62 = "shop.old"() <{count = 0 : i64, title = ""}> : () -> i32
%r63 = "loose.from"() {fires, amount = 4 : i32} : () -> i32
%r64 = "loose.from"() {fires, amount = 4 : i32, note = "n"} : () -> i32

// Results
%r65 = "shop.one"(%a) <{rule = "forward"}> {fires} : (i32) -> i32
"x.use"(%r65) : (i32) -> ()
%r67 = "shop.one"(%a) <{rule = "builders"}> {fires} : (i32) -> i32
"x.use"(%r67) : (i32) -> ()
%r69 = "shop.one"(%a) <{rule = "returnType"}> {fires} : (i32) -> i32
"x.use"(%r69) : (i32) -> ()
%r71 = "shop.one"(%a) <{rule = "shared"}> {fires} : (i32) -> i32
"x.use"(%r71) : (i32) -> ()
%r73 = "shop.one"(%a) <{rule = "auxiliary"}> {fires} : (i32) -> i32
"x.use"(%r73) : (i32) -> ()
%r75:2 = "shop.split"(%a) <{rule = "whole"}> {fires} : (i32) -> (i32, i64)
"x.use"(%r75#0, %r75#1) : (i32, i64) -> ()
%r77:2 = "shop.split"(%a) <{rule = "each"}> {fires} : (i32) -> (i32, i64)
"x.use"(%r77#0, %r77#1) : (i32, i64) -> ()
%r79:2 = "shop.split"(%a) <{rule = "swapped"}> {fires} : (i32) -> (i32, i64)
"x.use"(%r79#0, %r79#1) : (i32, i64) -> ()
%r81:3 = "shop.spill"(%a, %b) {fires} : (i32, i32) -> (i32, f32, i64)
"x.use"(%r81#2, %r81#0) : (i64, i32) -> ()
"shop.drop"(%empty) {fires} : (i32) -> ()
"shop.drop"(%wrapped) {fires} : (i32) -> ()
"shop.drop"(%a) : (i32) -> ()

// C++ in results
%r86 = "shop.two"(%a, %b) <{rule = "placeholders"}> {fires} : (i32, i32) -> i32
"x.use"(%r86) : (i32) -> ()
%r88 = "shop.two"(%a, %b) <{rule = "variables"}> {fires} : (i32, i32) -> i32
"x.use"(%r88) : (i32) -> ()
%r90:2 = "shop.split"(%a) <{rule = "returns"}> {fires} : (i32) -> (i32, i64)
"x.use"(%r90#0, %r90#1) : (i32, i64) -> ()
%r92 = "shop.one"(%a) <{rule = "picked"}> {fires} : (i32) -> i32
%r93 = "shop.one"(%a) <{rule = "listed"}> {fires} : (i32) -> i32
%r94 = "shop.one"(%a) <{rule = "supplemental"}> {fires} : (i32) -> i32

// Locations
%r95 = "shop.two"(%kept, %b) <{rule = "location"}> {fires} : (i32, i32) -> i32

// Benefits
%r96 = "shop.one"(%a) <{rule = "order"}> {fires} : (i32) -> i32
%r97 = "shop.one"(%wrapped) <{rule = "order"}> {fires} : (i32) -> i32
%r98 = "shop.one"(%wrappedWide) <{rule = "order"}> {fires} : (i64) -> i32
%r99 = "shop.one"(%count) <{rule = "order"}> {fires} : (index) -> i32

// The location of an op that C++ matches
%priced = "x.priced"() {price = 5 : i32} : () -> i32
%beside = "shop.two"(%priced, %kept) <{rule = "beside"}> {fires} : (i32, i32) -> i32
