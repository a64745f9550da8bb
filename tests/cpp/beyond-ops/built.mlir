// FLAGS: -build
"any.scope"() ({
^entry(%0: i32, %1: i32, %2: i32, %3: i32, %4: i32, %5: i32, %6: i32, %7: i32):
  "n.custom"() <{sum = 1 : i32, regions = "north"}> ({}) : () -> ()
  "n.tour"(%0, %1) ({ ^aisle: }) : (i32, i32) -> ()
  "plain.loose"() {default = 1 : i32, properties = "a"} : () -> ()
  "any.last"() : () -> ()
}) : () -> ()
