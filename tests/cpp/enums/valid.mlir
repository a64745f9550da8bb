// FLAGS: -convert
"x.sizes"() {all = [#enum.Size<small>, #enum.Size<"extra large">, #enum.Size<"">]} : () -> ()
"x.flags"() {all = [#enum.Extras<"milk|crushed ice">, #enum.Extras<sweet>]} : () -> ()
"x.lists"() {all = [#enum.Unquoted<sugar | milk>, #enum.Unquoted<none>, #enum.Wide<high, low>]} : () -> ()
"x.present"() {all = [#enum.maybeSize<small>, #enum.maybeWide<high, low>]} : () -> ()
"x.absent"() {all = [#enum.maybeSize<>, #enum.maybeUnquoted<>]} : () -> ()
