%0 = "x.v"() : () -> i1
b.check(%0, %0) 1 4 : i1, i1
%1 = b.within %0 (%0) () <{step = 2 : i32}> : i1
%2 = plain.sized(%0) (%0, %0) 10
"x.use"(%1, %2) : (tuple<i1>, i12) -> ()

b.tied() () []
b.tied(%0 : i1) (%0) [3]
%3 = b.clauses + 2 does { "x.in"() : () -> () } gives f32
b.clauses
b.bags[(), () packed] [3 each]
b.bags[(%0) packed] []
b.starts[ unit] [4 of 5]

"x.attributes"() {
  guarded = [#b.guarded<2 on>, #b.guarded<off>],
  echo = [#b.echo<1>, #b.echo<a 2 1>],
  square = [#b.square<a = 4>, #b.square<a = 4, b = 4, c = 3>, #b.square<a = 4, b = 5, c = 1>],
  checked = #b.checked<index, f32>,
  aliased = #b.aliased<1>
} : () -> ()
