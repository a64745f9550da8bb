// FLAGS: -fry-again
cafe.bake : i8
cafe.boil : f32
cafe.fry {crisp, heat = 180 : i32, oil = "olive"} : i16
cafe.fry {heat = 90 : i32, minutes = 2 : i32} : i16
cafe.bar_pour : f64
