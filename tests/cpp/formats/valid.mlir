%i, %x, %b, %t = "test.values"() : () -> (i32, index, !f.box<i32>, tensor<2xi32>)

f.literals word(:, = <>) [{}] ? + * -> ... _ a.b$c<%i> tight: (end []
f.literals word(:, = <>) [{}] ? + * -> ... _ a.b$c<%i> tight: (end [{extra}]
f.minus - // SINCE 22
f.minus - - // SINCE 22

f.operands %b [] [] : <i32> [] groups -> !f.box<i1>, tensor<f32> []
f.operands %b [%x] [%b, %b] (%i, %x), (), (%t) {extra} : !f.box<i32> [index] many !f.box<i32>, !f.box<i32> groups (i32, index), (), (tensor<2xi32>) -> !f.box<i1>, tensor<f32> [i8] rest i1, i2
f.functional %i : (i32) -> ()
f.functional %i, %x, %t : (i32, index, tensor<2xi32>) -> (i1, () -> i1)
f.functional_parts %i() : (i32) -> i1
f.functional_parts %i(%x, %i) : (i32) -> (() -> ()) and (index, i32) -> f32
f.all_types %i : i32 -> i1, i2
f.all_types %i %x : i32, index -> i1, i2
f.all_operands %x, %i, %b, %t : index, !f.box<i32>, tensor<2xi32>
f.one_operand %x : index
f.uncounted %i, %x {operandSegmentSizes = array<i32: 1, 1>} : i32, index

f.buildable %i [] ()
f.buildable %i [%x] (%i, %i)
f.same %x(%x, %x) : index
f.same_list %i, %i, %i : i32
f.same_operands %x, %x : index
f.constant 1.5 : f32
f.constant {extra} dense<1> : tensor<2xi8>
f.match_lists %i, %x : i32, index
f.unbox %b : !f.box<i32>
f.unbox %b or %i : !f.box<i32>
f.box_each %b, %b : i32, i32
f.elements %i, %i : tensor<2xi32> // SINCE 21
f.infer %i with : i32
f.infer %x as f32 with : index

f.attributes 1, 2 : i8, "text", i1, @callee, @label, [1, 2], <3>, #f.tag<4>, tue, [] end
f.attributes -1, unit, "", i1, @callee, @"a b", [], #f.tag<3>, #f.tag<4>, mon, [1] end attributes {unnamed = 4 : i32, note = "x"}
f.anchored_defaults grouped 1 listed 1 : () -> i32
f.anchored_defaults grouped 2 listed 2 : (f32) -> i32
f.attributes 1, [], "", i1, @callee, @label, [], <3>, #f.tag<4>, mon, [1] end attributes {unnamed = 5 : i32, note = "y", flag, extra}
f.unguarded [1] end // BEFORE 23
f.enums small dark none () ()
f.enums "very large" "light" "bag|bow" (large) (light) tone dark on tue
f.enums "large" light bow ("very large") (dark) on mon

f.properties 1, "yes" [] no // SINCE 20
f.properties -1, "yes" [3] maybe none yes // SINCE 20
f.properties 1, "sure" [4] fast maybe 5 sure {extra} // SINCE 20
f.prop_dict () (%i) 1 2 <{name = "n", count = 3 : i32}> // SINCE 20
f.prop_dict (%i) () 1 2 <{name = "n", count = 3 : i32, limit = 3, step = 2 : i32}> // SINCE 20
f.prop_dict (%i, %i) (%i) 1 2 <{name = "n", count = 3 : i32, limit = 4, note = "x", step = 5 : i32}> {extra} // SINCE 20
f.property_clauses limit 0 // SINCE 20
f.property_clauses limit 2 quiet // SINCE 20
f.more_properties [] mon // SINCE 21
f.more_properties [1, 2] tue // SINCE 21
f.no_properties {extra} end // SINCE 20
f.default_property <{limit = 3 : i32}>
f.default_property <{limit = 4 : i32}>
f.default_in_dict <{step = 3 : i32}>
f.sized_dict (%i) (%i, %i) <{count = 1 : i32}>
f.sized_dict () () <{count = 1 : i32, dropped}> // BEFORE 21
f.sized_dict () () <count = 2> // SINCE 24

f.groups () not_yes not_no [nothing] [] []
f.groups () yes not_no [nothing] [] step 1 tag <1> []
f.groups @label (%i, %x : i32, index) not_yes no [%i given] [unit] step 2 tag <1> inner 2 [3 twice] -> i1 {extra}
f.clauses
f.clauses size small
f.clauses twice 3 count 4 from %i size "very large" values(%x : index) fast late "l" {extra}
f.clauses count 4 fast
f.clauses count late // BEFORE 24

f.regions {} []
f.regions { f.yield } [{ ^bb0(%a: i32): f.yield %a } other] more { f.yield }, {} attributes {extra}
f.implicit {} []
f.implicit { f.yield %i } [{ f.yield {extra} } other] more {}, { "test.op"() : () -> () }
f.single_block {} [{ "test.op"() : () -> () } other] more {}, {}
f.all_regions {}, { f.yield %i }, {} {extra}
f.regions { f.branch ^bb1 [] ^bb1: f.branch ^bb1 [^bb2, ^bb1] {extra} ^bb2: f.all_successors ^bb1, ^bb2 } []

f.custom_values %i () [] : i32 () [] 1 has_00002
f.custom_values %x + %i (%i, %x) [(%i), (), (%x, %x)] : index + i32 (i32, index) [(i32), (), (index, index)] 4 has_11128 as f32 {extra}
f.regions { f.custom_blocks { f.yield } {} ^bb1 ^bb2 7 {extra} ^bb1: f.yield ^bb2: f.yield } []

plain.bare 1 {extra} // SINCE 20
plain.mixed 1 <{row = 2 : i32}>
plain.store 1
plain.store 1 (%i), () fast large twice 2 {extra}
