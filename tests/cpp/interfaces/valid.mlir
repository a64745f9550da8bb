// FLAGS: -ops -types-and-attributes
%0 = "shop.item"() {price = 7} : () -> i32
%1 = "shop.item"(%0, %0) {price = 1} : (i32, i32) -> i32
