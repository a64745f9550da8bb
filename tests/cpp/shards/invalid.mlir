cafe.bake : f32
// -----
cafe.fry : i8
// -----
cafe.fry {heat = 1 : i32, oil = 2} : i8
// -----
cafe.fry {heat = 1 : i32} : f32
// -----
cafe.bar_pour : i8
// -----
cafe.bar_closed : f32
