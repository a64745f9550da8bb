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
// SINCE 21
"x.op"() {a = #enum.Unquoted<>} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.Unquoted<"milk">} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.Unquoted<milk | >} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.Unquoted<milk | salt>} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.maybeUnquoted<milk | >} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.maybeUnquoted<salt>} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.maybeWide<low, 1>} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.Wide<low | high>} : () -> ()
// -----
"x.op"() {a = #enum.maybeSize<huge>} : () -> ()
// -----
"x.op"() {a = #enum.maybeExtras<salt>} : () -> ()
// -----
// SINCE 21
"x.op"() {a = #enum.maybeUnquoted<milk | salt>} : () -> ()
