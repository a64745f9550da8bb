"n.custom"() <{sum = 0 : i32}> ({}) : () -> ()

// -----

%0 = "any.value"() : () -> i32
"n.tour"(%0, %0) ({}) : (i32, i32) -> ()

// -----

%0:2 = "any.values"() : () -> (i32, f32)
"n.tour"(%0#0, %0#1) ({ ^aisle: }) : (i32, f32) -> ()

// -----

// The verifier lets stored sizes leave a single operand out. The printer must not look for it.
%0 = "x.v"() : () -> i32
"n.weigh"(%0, %0) <{operandSegmentSizes = array<i32: 2, 0, 0, 0>}> : (i32, i32) -> ()
// They can also give it two values, of which the first is printed.
"n.weigh"(%0, %0, %0, %0) <{operandSegmentSizes = array<i32: 0, 0, 2, 2>}> : (i32, i32, i32, i32) -> ()
"n.scan"(%0, %0) <{operandSegmentSizes = array<i32: 0, 0, 2>}> : (i32, i32) -> ()
