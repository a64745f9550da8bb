// Only the second of two values with one constraint is wrong.
%a, %f = work.source : i32, f32
"work.add"(%a, %f) : (i32, f32) -> i32

// -----

// Only the result is wrong.
%a = work.source : i32
work.negate %a : (i32) -> f32

// -----

// The type suits the constraint before, but not this one.
%a = work.source : i32
work.cast %a : i32 to i32

// -----

// The same, from a single value to a group.
%a = work.source : i32
"work.copy"(%a, %a) <{operandSegmentSizes = array<i32: 0, 0, 1, 1>}> : (i32, i32) -> ()

// -----

// Stored sizes give two values to a group of one.
%a, %f = work.source : i32, f32
"work.copy"(%a, %f) <{operandSegmentSizes = array<i32: 0, 0, 2, 0>}> : (i32, f32) -> ()

// -----

%a = work.source : i32
"work.copy"(%a, %a, %a) <{operandSegmentSizes = array<i32: 0, 2, 1, 0>}> : (i32, i32, i32) -> ()

// -----

// The last value of the second group of equal size.
%a, %i, %f = work.source : i32, index, f32
work.zip[%a, %a] %i[%a, %f] : i32, f32

// -----

// Builtin types that the quick tests know, and some that they do not.
%t, %m = work.source : tensor<?xf32>, memref<4xf32>
work.project %t, %m : (tensor<?xf32>, memref<4xf32>) -> vector<4xf32>

// -----

%a, %b, %c = work.source : tensor<*xi32>, tensor<4xf32>, vector<4xf32>
work.resize %a, %b, %c : tensor<*xi32>, tensor<4xf32>, vector<4xf32>

// -----

%a, %b, %c = work.source : tensor<4xf32>, tensor<*xf32>, vector<4xf32>
work.resize %a, %b, %c : tensor<4xf32>, tensor<*xf32>, vector<4xf32>

// -----

%a, %b, %c = work.source : tensor<4xf32>, tensor<4x4xf32>, vector<4xf32>
work.resize %a, %b, %c : tensor<4xf32>, tensor<4x4xf32>, vector<4xf32>

// -----

%a, %b, %c = work.source : tensor<4xf32>, tensor<4xf32>, vector<4x4xf32>
work.resize %a, %b, %c : tensor<4xf32>, tensor<4xf32>, vector<4x4xf32>

// -----

%a, %b, %c = work.source : tensor<4xf32>, tensor<4xf32>, memref<?xi32>
work.resize %a, %b, %c : tensor<4xf32>, tensor<4xf32>, memref<?xi32>

// -----

%a, %b, %c = work.source : tensor<4xf32>, tensor<4xf32>, memref<*xi32>
work.resize %a, %b, %c : tensor<4xf32>, tensor<4xf32>, memref<*xi32>

// -----

%a, %b, %c = work.source : tensor<4xf32>, tensor<4xf32>, memref<4xf32>
work.resize %a, %b, %c : tensor<4xf32>, tensor<4xf32>, memref<4xf32>

// -----

// Where a wrong count of types is reported.
%a = work.source : i32
work.negate {note} %a : (i32, i32) -> i32

// -----

%t, %m = work.source : tensor<4xf32>, memref<4xf32>
work.project %t, %m : (tensor<4xf32>) -> vector<4xf32>

// -----

// A missing attribute comes before a wrong one.
"work.configure"() <{label = "x", step = 1 : i32}> : () -> ()

// -----

// The parser finds attributes whose names sort after that of a derived one.
work.configure "x" {tags = [1], width = 0}

// -----

// Unknown keys stand between the known ones.
"work.configure"() <{a, label = "x", m, tags = 1, width = 1, z}> : () -> ()

// -----

work.trap code64 end

// -----

work.trap code1 code64 end

// -----

work.scope {}

// -----

// The width is right for another signedness only.
%a = work.source : tensor<ui8>
work.multiply %a, %a : tensor<ui8>

// -----

%a = work.source : tensor<si16>
work.multiply %a, %a : tensor<si16>

// -----

%a = work.source : tensor<i0>
work.multiply %a, %a : tensor<i0>

// -----

%a = work.source : tensor<index>
work.multiply %a, %a : tensor<index>

// -----

// A type without a mnemonic, and one with an unknown one.
work.source : !work<4>

// -----

work.source : !work.cells
