// FLAGS: -verify-roundtrip
"test.all"() {
  a = [#wire.ground, #wire.gauge<0>, #wire.gauge<7>, #wire.gauge<100>, #wire.span<-4, 9>, #wire.pin<3, 200>]
} : () -> !wire.rack<<i1, 1>, <i2, 2>>
