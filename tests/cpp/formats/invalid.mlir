f.literals other
// -----
f.literals word(:, = <>) [{}] ? + ->
// -----
%b = "test.value"() : () -> !f.box<i32>
f.operands %b [] [] : i32 [] groups -> !f.box<i1>, tensor<f32> []
// -----
%x = "test.value"() : () -> index
%b = "test.value"() : () -> !f.box<i32>
f.operands %b [%x] [] : <i32> [] groups -> !f.box<i1>, tensor<f32> []
// -----
%i = "test.value"() : () -> i32
%b = "test.value"() : () -> !f.box<i32>
f.operands %b [] [] (%i, %i : <i32>
// -----
%i = "test.value"() : () -> i32
%b = "test.value"() : () -> !f.box<i32>
f.operands %b [] [] (%i) : <i32> [] groups (i32, i32) -> !f.box<i1>, tensor<f32> []
// -----
%b = "test.value"() : () -> !f.box<i32>
f.operands %b [] [] : <i32> [] groups -> <i1>, tensor<f32> []
// -----
%i = "test.value"() : () -> i32
f.functional %i : i32
// -----
%i = "test.value"() : () -> i32
f.functional %i, %i : (i32) -> ()
// -----
%i = "test.value"() : () -> i32
f.functional_parts %i() : (i32, i32) -> i1
// -----
%i = "test.value"() : () -> i32
f.all_types %i %i : i32 -> i1, i2
// -----
%i = "test.value"() : () -> i32
%x = "test.value"() : () -> index
f.all_operands %x, %i : index, i32
// -----
%x = "test.value"() : () -> index
f.one_operand %x, %x : index
// -----
%x = "test.value"() : () -> index
f.buildable %x [] ()
// -----
%i = "test.value"() : () -> i32
%x = "test.value"() : () -> index
f.same %x(%i) : index
// -----
%x = "test.value"() : () -> index
f.same_operands %x : index
// -----
f.constant []
// -----
%i = "test.value"() : () -> i32
f.unbox %i : i32
// -----
%x = "test.value"() : () -> index
%b = "test.value"() : () -> !f.box<i32>
f.unbox %b or %x : !f.box<i32>
// -----
%b = "test.value"() : () -> !f.box<i32>
f.box_each %b : f32
// -----
%b = "test.value"() : () -> !f.box<i32>
f.box_each %b : i32, i32
// -----
// SINCE 21
%i = "test.value"() : () -> i32
f.elements %i : tensor<2xi32>
// -----
// SINCE 21
%i = "test.value"() : () -> i32
f.elements %i : i32
// -----
%x = "test.value"() : () -> index
f.infer %x with : index
// -----
%i = "test.value"() : () -> i32
f.infer %i with {to = 1} : i32
// -----
f.attributes "one"
// -----
f.attributes 1, 2, "text", i1, @callee, label
// -----
f.attributes 1, 2, "text", i1, @callee, @label, [], #f<day mon>
// -----
f.attributes 1, 2, "text", i1, @callee, @label, [], <3>, <4>
// -----
f.attributes 1, 2, "text", i1, @callee, @label, [], <3>, #f.tag<4>, mon, [] end attributes {unnamed = "4"}
// -----
f.enums tiny
// -----
f.enums "tiny"
// -----
f.enums small dark "bag|box"
// -----
f.enums small dark none ("tiny")
// -----
f.enums small dark none () () tone {}
// -----
// SINCE 20
f.properties one
// -----
// SINCE 20
f.properties 1, "yes" [] maybe perhaps
// -----
// SINCE 21
f.more_properties [] wed
// -----
// SINCE 20
f.properties 1, "yes" [] sure
// -----
// SINCE 20
f.prop_dict () () 1 2
// -----
// SINCE 20
f.prop_dict () () 1 2 <3>
// -----
// SINCE 20
f.prop_dict () () 1 2 <{name = "n"}>
// -----
// SINCE 20
f.prop_dict () () 1 2 <{name = 1, count = 3 : i32}>
// -----
// SINCE 20
f.prop_dict () () 1 2 <{name = "n", count = "3"}>
// -----
// SINCE 21
f.prop_dict () () 1 2 <{name = "n", count = 3 : i32, shown = 1 : i32}>
// -----
%i = "test.value"() : () -> i32
f.groups (%i)
// -----
f.groups () maybe
// -----
%i = "test.value"() : () -> i32
f.groups () yes no [%i]
// -----
f.groups () yes no [nothing] [] tag []
// -----
f.groups () yes no [nothing] [] [3]
// -----
f.clauses fast size small fast
// -----
// SINCE 24
f.clauses count fast
// -----
f.clauses twice once
// -----
f.clauses late "l" fast
// -----
f.regions []
// -----
f.regions {} [] more {}, 1
// -----
f.regions { f.branch [] } []
// -----
f.regions { f.all_successors ^bb1, } []
// -----
%i = "test.value"() : () -> i32
f.custom_values %i () [] : i32 () [] 1 has_00003
// -----
%i = "test.value"() : () -> i32
f.custom_values %i + %i () [] : i32 () [] 1 has_10002
// -----
f.sized_dict () ()
// -----
f.default_property <{limit = "3"}>
// -----
// BEFORE 23
plain.store 1 {count = 2 : i32}
