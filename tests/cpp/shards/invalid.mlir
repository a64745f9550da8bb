cafe.bake : f32
// -----
cafe.fry : f32
// -----
cafe.bar_pour : i8
// -----
cafe.bar_closed : f32
