// FLAGS: -access -create
%a, %b, %i, %t, %u, %m, %v, %c = work.source : i32, i32, index, tensor<4xf32>, tensor<*xf32>, memref<4xf32>, vector<4xf32>, !work.cell<f32 in code40>
%0 = work.add %a, %b
%1 = work.cast %a : i32 to f32
%2 = work.multiply %t, %t : tensor<4xf32>
%s, %w = work.source : tensor<si8>, tensor<ui16>
%x = work.multiply %s, %s : tensor<si8>
%y = work.multiply %w, %w : tensor<ui16>
%3 = work.project %t, %m : (tensor<4xf32>, memref<4xf32>) -> vector<4xf32>
work.resize %u, %t, %v : tensor<*xf32>, tensor<4xf32>, vector<4xf32>
%n = work.negate %a : (i32) -> i64
%4 = work.load %c[%i, %i] : <f32 in code40> -> f32
%5:2 = work.call @callee(%a, %i, %t) : (i32, index, tensor<4xf32>) -> (i32, f32)
work.zip[%a, %b] %i[%b, %a] : i32, i32
work.copy %a[%i, %i] [%i] fill %b
work.copy %a[] [%i] {note}
%6 = work.compare eq, %a, %b
%7 = work.compare "no order", %a, %b
work.trap code3 end
work.trap code33 code63 end
work.flag finite
work.flag "exact|fused"
work.measure <code50> <rows = 2, columns = 3>
work.measure <code9> modes <exact, fused> <rows = 2, columns = 3, note = "n">
work.configure "plain" {width = 8}
work.configure "full" {a.first, cached = true, element = f32, fast, padding = array<i64: 1, 2>, step = 2, tags = ["x"], u.middle, width = 8, z.last}
work.clauses "plain" 8
work.clauses "full" 8 fast step 2 tags ["x", "y"] element f32
work.store "plain" <{count = 3, width = 8}>
work.store "full" <{count = 3, cached = true, fast, step = 2, tags = ["x"], width = 8}>
work.scope { %8 = work.add %a, %a }
