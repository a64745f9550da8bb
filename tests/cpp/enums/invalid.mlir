"x.op"() {a = #enum.Size<>} : () -> ()
// -----
"x.op"() {a = #enum.Size<huge>} : () -> ()
// -----
"x.op"() {a = #enum.maybeSize<"huge">} : () -> ()
// -----
"x.op"() {a = #enum.Extras<"milk|salt">} : () -> ()
// -----
"x.op"() {a = #enum.Extras<milk|sugar>} : () -> ()
// -----
"x.op"() {a = #enum.Unquoted<>} : () -> ()
// -----
"x.op"() {a = #enum.Unquoted<"milk">} : () -> ()
// -----
"x.op"() {a = #enum.Unquoted<milk | >} : () -> ()
// -----
"x.op"() {a = #enum.Unquoted<milk | salt>} : () -> ()
// -----
"x.op"() {a = #enum.maybeUnquoted<milk | >} : () -> ()
// -----
"x.op"() {a = #enum.maybeUnquoted<salt>} : () -> ()
// -----
"x.op"() {a = #enum.maybeWide<low, 1>} : () -> ()
// -----
"x.op"() {a = #enum.Wide<low | high>} : () -> ()
