// FLAGS: -verify-roundtrip
#label = #wire.label<"in", 300, -70000, true>
"test.attributes"() {
  ground = #wire.ground,
  unlisted = #wire.unlisted<4>,
  label = #label,
  blank = #wire.label<"", 0, 0, false>,
  payload = #wire.payload<"firm ware">,
  link = #wire.link<#wire.ground, !wire.socket, "main", #label>,
  reading = #wire.reading<-5 : i77, 2.5 : f16>,
  firmware = #wire.firmware<dense_resource<boot> : tensor<2xi32>>,
  pin = #wire.pin<3, 200>,
  gauges = [#wire.gauge<0>, #wire.gauge<1>, #wire.gauge<900>],
  bundle = #wire.bundle<[1, -2, 3], [true, false], [unit, #wire.pin<1, 2>], #label, #wire.label<"out", 1, 1, false>>,
  bare = #wire.bundle<[], [], [], #label>,
  harness = #wire.harness<{north = ["a", "b"], south = []}>,
  span = #wire.span<-4, 9>
} : () -> ()
"test.types"() : () -> (!wire.socket, !wire.cable<f32, 12>, !wire.bus<<i1, 1>, !wire.socket, index>,
                        !wire.rack<<i1, 1>, <!wire.socket, 2>>)
"test.newer"() {a = #wire.switches<[4, -5, 6] [true, false, true]>} : () -> !wire.plug<3>

{-#
  dialect_resources: { builtin: { boot: "0x040000000100000002000000" } }
#-}
