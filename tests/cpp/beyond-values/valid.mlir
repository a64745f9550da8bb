%open, %a, %f = "x.values"() : () -> (i1, i32, f32)

"shop.fill"(%a, %a) : (i32, i32) -> ()
"shop.fill"(%a) : (i32) -> ()
"shop.cover"(%a) : (i32) -> ()
%pile = "shop.stack"(%a) : (i32) -> i32
%rest = "shop.pour"() : () -> index
"shop.pour"() : () -> ()
"shop.mark"() <{low = 1 : i32, high = 2 : i32}> : () -> ()
"shop.seal"(%a) <{turns = 2 : i32}> : (i32) -> ()

shop.label %open (%a) at (%f)
"shop.checked"(%open, %a, %f) : (i1, i32, f32) -> ()

%packed = "shop.pack"() <{width = 8 : i32}> : () -> i8
%wrapped = shop.wrap
%top = "shop.top"(%open, %a, %f) : (i1, i32, f32) -> f32

"x.signs"() {sign = #shop.sign<"fresh \"eggs\"", 65, -3>, board = #shop.board<[0, 66] "a, b", "">} : () -> ()
shop.stock shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf_shelf59

shop.gift with bow cards []
shop.gift with "bag|bow" cards ["thanks"]
