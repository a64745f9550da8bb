// FLAGS: -read
// FLAGS: -change
// FLAGS: -build
// FLAGS: -visit
// FLAGS: -canonicalize
// FLAGS: -cse
// FLAGS: -emit-bytecode -emit-bytecode-version=4
// FLAGS: -emit-bytecode -emit-bytecode-version=5
// FLAGS: -verify-roundtrip
%i32, %i64, %i8, %i1, %f32, %index = "x.values"() : () -> (i32, i64, i8, i1, f32, index)

%order:4 = "shop.order"(%i32, %f32, %index, %index, %i1, %i1, %i1) <{
  operandSegmentSizes = array<i32: 1, 1, 2, 3>, resultSegmentSizes = array<i32: 1, 2, 1>,
  per_bag = array<i32: 2, 0, 1>, note = "ring twice", urgent
}> : (i32, f32, index, index, i1, i1, i1) -> (i32, f32, f32, f16)
"shop.order"(%i8) <{
  operand_segment_sizes = array<i32: 1, 0, 0, 0>, result_segment_sizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>
}> : (i8) -> i8
"shop.order"(%i8) {
  operandSegmentSizes = array<i32: 1, 0, 0, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>, note = "among the attributes", other
} : (i8) -> i8

"shop.swap"(%i32, %i32, %f32, %i64, %i64) : (i32, i32, f32, i64, i64) -> (i32, i64)
"shop.swap"(%f32) : (f32) -> ()

"shop.label"() <{text = "least", limit = 3 : i32, aisle = 1}> : () -> ()
"shop.label"(%i8) <{text = "most", limit = 3 : i32, copies = 2 : i32, aisle = 9, font = "serif",
                    points = 10 : i32, bold}> : (i8) -> ()

"shop.till"() <{cash = 0, coins = array<i64>}> : () -> ()
"shop.till"() <{cash = 250, coins = array<i64: 1, 2>, currency = f32, desk = "back",
                clerk = [7 : i32], open}> : () -> ()
"shop.awning"() : () -> ()
shop.rack <{operandSegmentSizes = array<i32: 0, 0>}> // SINCE 24
%ticket = "shop.ticket"() : () -> token // SINCE 23
"shop.redeem"(%ticket) : (token) -> () // SINCE 23
"shop.seal"() <{code = 42 : i32}> : () -> ()

"shop.floor"() ({
  shop.sign <{text = "exit", height = 2 : i32, width = 3 : i32}>
  shop.sign <{height = 2 : i32, width = 3 : i32}>
}, {}, {^room:}) : () -> ()

"x.building"() ({
  "shop.leave"()[^door, ^window, ^window] : () -> ()
^door:
  "shop.leave"()[^window] : () -> ()
^window:
  "x.end"() : () -> ()
}) : () -> ()

%two = "shop.price"() <{value = 2 : i32}> : () -> i32
%again = "shop.price"() <{value = 2 : i32}> : () -> i32
%three = "shop.price"() <{value = 3 : i32}> : () -> i32
%five = "shop.add"(%two, %three) : (i32, i32) -> i32
%double = "shop.add"(%i32, %i32) : (i32, i32) -> i32
%swapped = "shop.add"(%again, %i32) : (i32, i32) -> i32
%flipped = "shop.flip"(%i32) : (i32) -> i32
%back = "shop.flip"(%flipped) : (i32) -> i32
%whole = "shop.split"(%f32) <{ways = 1 : i32}> : (f32) -> f32
%halves:2 = "shop.split"(%f32) <{ways = 2 : i32}> : (f32) -> (f32, f32)
"x.use"(%five, %double, %swapped, %back, %whole, %halves#1) : (i32, i32, i32, i32, f32, f32) -> ()

"shop.weigh"(%f32) : (f32) -> (tuple<f32>, tuple<f32>, index)
"shop.move"(%index, %index) <{log = @book}> : (index, index) -> index
"shop.move"() : () -> index

%bytes, %floats, %indices, %longs = "x.values"()
    : () -> (tensor<2xi8>, tensor<f32>, memref<index>, memref<3xi64>)
"shop.shelf"(%bytes, %indices) : (tensor<2xi8>, memref<index>) -> ()
"shop.shelf"(%floats, %longs) : (tensor<f32>, memref<3xi64>) -> ()
