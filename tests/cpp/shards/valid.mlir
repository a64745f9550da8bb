cafe.bake : i8
cafe.boil : f32
cafe.fry {crisp} : i16
cafe.bar_pour : f64
