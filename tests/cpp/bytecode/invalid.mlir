// FLAGS: -verify-roundtrip
"test.reserved"() {a = #wire.raw<0>} : () -> ()

// -----

"test.unknown"() {a = #wire.raw<99>} : () -> ()

// -----

"test.short"() {a = #wire.raw<1, 2>} : () -> ()

// -----

"test.short_array"() {a = #wire.raw<12, 3, 2>} : () -> ()

// -----

"test.wrong_reference"() {a = #wire.raw<7, 0>} : () -> ()
