// FLAGS: -translate
// FLAGS: -convert-back
llvm.func @forge(%a: i32, %b: i32) -> i64 {
  %same = "metal.weigh"(%a, %b) <{test = 0 : i64}> : (i32, i32) -> i1
  %lighter = "metal.weigh"(%b, %a) <{test = 5 : i64}> : (i32, i32) -> i1
  %low, %high = "metal.split"(%a) <{at = 3 : i32, heat = #metal<heatkind WHITE>}> : (i32) -> (i32, i32) // BEFORE 24
  %left, %right = "metal.split"(%high) <{heat = #metal<heatkind red_hot>}> : (i32) -> (i32, i32) // BEFORE 24
  %low, %high = "metal.split"(%a) <{at = 3 : i32, heat = #metal.heatkind<WHITE>}> : (i32) -> (i32, i32) // SINCE 24
  %left, %right = "metal.split"(%high) <{heat = #metal.heatkind<red_hot>}> : (i32) -> (i32, i32) // SINCE 24
  "metal.cast"() <{mould = 0 : i64, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  %ingot = "metal.cast"(%low, %left, %right) <{mould = 1 : i64, operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, i32) -> i32
  "metal.rest"() : () -> ()
  %wire = "metal.stretch"(%ingot) : (i32) -> i64
  llvm.return %wire : i64
}
