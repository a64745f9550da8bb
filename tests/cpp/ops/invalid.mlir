%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%f32) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>}> : (f32) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32, %f32, %f32) <{operandSegmentSizes = array<i32: 1, 2, 0, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>}> : (i32, f32, f32) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32, %f32, %i1) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>}> : (i32, f32, i1) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32, %i1) <{operandSegmentSizes = array<i32: 1, 0, 0, 1>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32: 2>}> : (i32, i1) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32, %i1, %i32) <{operandSegmentSizes = array<i32: 1, 0, 0, 2>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32: 1, 1>}> : (i32, i1, i32) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, resultSegmentSizes = array<i32: 1, 0, 2>,
  per_bag = array<i32>}> : (i32) -> (i32, f16, f16)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, resultSegmentSizes = array<i32: 1, 1, 1>,
  per_bag = array<i32>}> : (i32) -> (i32, f32, f32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>}> : (i32) -> (i64)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32) <{operandSegmentSizes = array<i32: 1, 0, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>}> : (i32) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32) <{operandSegmentSizes = array<i32: 1, 0, 3, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>}> : (i32) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.order"(%i32) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, resultSegmentSizes = array<i32: 1, 0, 0>,
  per_bag = array<i32>, note = 3}> : (i32) -> (i32)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.swap"(%i32, %f32, %i32) : (i32, f32, i32) -> ()
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.swap"(%f32) : (f32) -> (i32, i32)
// -----
"shop.swap"() : () -> ()
// -----
"shop.label"() <{limit = 3 : i64}> : () -> ()
// -----
"shop.label"() <{text = "t", limit = 3 : i64, aisle = 0}> : () -> ()
// -----
"shop.label"() <{text = "t", limit = 3 : i32, aisle = 1, copies = 3 : i32, points = 1 : i8}> : () -> ()
// -----
"shop.label"() <{text = "t", limit = 3 : i32, aisle = 0, copies = 1 : i32}> : () -> ()
// -----
"shop.label"() <{text = "t", limit = 3 : i32, aisle = 1, points = 1 : i8}> : () -> ()
// -----
"shop.label"() <"no dictionary"> : () -> ()
// -----
"shop.label"() {text = 1} : () -> ()
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.label"(%i32) <{text = "t", limit = 3 : i32, aisle = 1}> : (i32) -> ()
// -----
// SINCE 20
"shop.till"() <{cash = -1}> : () -> ()
// -----
"shop.till"() <{cash = "much"}> : () -> ()
// -----
// SINCE 20
"shop.till"() <{cash = 1, clerk = 2}> : () -> ()
// -----
"shop.floor"() ({}, {}) : () -> ()
// -----
"shop.floor"() ({^a:}, {^a: "x.end"() : () -> () ^b: "x.end"() : () -> ()}) : () -> ()
// -----
"shop.floor"() ({^a:}, {}, {^a:}, {}) : () -> ()
// -----
"shop.floor"() ({^a:}, {}, {^a:}, {^a:}, {^a:}) : () -> ()
// -----
"shop.floor"() ({^a(%x: i32):}, {}) : () -> ()
// -----
"shop.floor"() ({^a:}) : () -> ()
// -----
"x.building"() ({
  "shop.leave"() : () -> ()
}) : () -> ()
// -----
"shop.price"() <{value = 1 : i32}> : () -> i64
// -----
"shop.price"() <{value = unit}> : () -> i64
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.add"(%i32, %i64) : (i32, i64) -> i32
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.weigh"(%i32) : (i32) -> (tuple<f32>, tuple<f32>, index)
// -----
%i32, %i64, %i1, %f32 = "x.values"() : () -> (i32, i64, i1, f32)
"shop.split"(%i32) <{ways = 2 : i32}> : (i32) -> i32
// -----
shop.sign <{height = 2 : i32, width = 3 : i32}>
// -----
// SINCE 21
"shop.floor"() ({
  shop.sign <{height = 2 : i32}>
}, {}) : () -> ()
// -----
"shop.floor"() ({
  shop.sign <{width = 3 : i32}>
}, {}) : () -> ()
// -----
"shop.floor"() ({
  shop.sign <{height = "tall", width = 3 : i32}>
}, {}) : () -> ()
// -----
// SINCE 21
"shop.floor"() ({
  shop.sign <{height = 2 : i32, width = 3 : i32, depth = 1}>
}, {}) : () -> ()
// -----
"shop.floor"() ({
  shop.sign <[]>
}, {}) : () -> ()
// -----
%goods, %stock = "x.values"() : () -> (tensor<index>, memref<i8>)
"shop.shelf"(%goods, %stock) : (tensor<index>, memref<i8>) -> ()
// -----
%goods, %stock = "x.values"() : () -> (tensor<i8>, memref<f32>)
"shop.shelf"(%goods, %stock) : (tensor<i8>, memref<f32>) -> ()
// -----
shop.shelf
// -----
shop.seal
// -----
"shop.flip"() <{turns = 2}> : () -> ()

// -----
// SINCE 23
"shop.forge"() : () -> token

// -----
// SINCE 24
shop.rack <{}>

// -----
shop.rack <{operandSegmentSizes = array<i32: 0>}>

// -----
"shop.rack"() <{operandSegmentSizes = "none"}> : () -> ()

// -----
"shop.floor"() ({
  shop.sign <{height = 2 : i32, width = "wide"}>
}, {}) : () -> ()

// -----
// SINCE 21
%0:2 = "x.v"() : () -> (i1, i32)
"shop.pair"(%0#0, %0#1) : (i1, i32) -> ()
