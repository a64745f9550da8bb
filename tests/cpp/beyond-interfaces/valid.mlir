// FLAGS: -prices
%0 = builtin.unrealized_conversion_cast to i32
