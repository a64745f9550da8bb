// FLAGS: -convert
"x.sizes"() {all = [#enum.Size<small>, #enum.Size<"extra large">, #enum.Size<"">]} : () -> ()
"x.flags"() {all = [#enum.Extras<"milk|crushed ice">, #enum.Extras<sweet>]} : () -> ()
"x.lists"() {all = [#enum.Unquoted<sugar | milk>, #enum.Unquoted<none>, #enum.Wide<high, low>]} : () -> () // SINCE 21
"x.present"() {all = [#enum.maybeSize<small>, #enum.maybeWide<high, low>]} : () -> () // SINCE 21
"x.absent"() {all = [#enum.maybeSize<>, #enum.maybeUnquoted<>]} : () -> () // SINCE 21
"x.words"() {all = [#enum.maybeSize<"extra large">, #enum.maybeSize<>, #enum.maybeExtras<milk>]} : () -> () // SINCE 20
