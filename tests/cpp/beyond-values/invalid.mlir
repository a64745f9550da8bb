%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
"shop.fill"(%a, %f) : (i32, f32) -> ()

// -----

%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
"shop.cover"(%a, %f) : (i32, f32) -> ()

// -----

%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
%pile = "shop.stack"(%a) : (i32) -> f32

// -----

%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
%pile = "shop.stack"(%a, %f) : (i32, f32) -> i32

// -----

%rest = "shop.pour"() : () -> i8

// -----

"shop.seal"() <{turns = 2 : i32}> : () -> ()

// -----

%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
"shop.label"(%open, %a, %f, %f) : (i1, i32, f32, f32) -> ()

// -----

%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
"shop.checked"(%open, %a, %f, %f) : (i1, i32, f32, f32) -> ()

// -----

%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
"shop.late"(%open, %a, %f, %f) : (i1, i32, f32, f32) -> ()

// -----

%open, %a, %f = "x.values"() : () -> (i1, i32, f32)
shop.label %open (%a, %a) at ()

// -----

%part = "shop.split"() : () -> i32

// -----

"shop.mark"() <{low = 1 : i32, high = 2 : i64}> : () -> ()
