// FLAGS: -rewrite -weigh
%whole = "shop.ask"() <{price = 2 : i32}> : () -> i32
%half = "shop.ask"() <{price = 2.5 : f32}> : () -> i32
%first = "shop.offer"() <{prices = [3 : i32]}> : () -> i32
%text = "shop.offer"() <{prices = ["free"]}> : () -> i32
