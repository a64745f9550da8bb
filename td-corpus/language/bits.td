// Bit lists, ranges, unset parts and references to other fields' bits.
class Encoding<bits<4> opcode, int immediate> {
  bits<3> target;
  bits<12> word;
  bits<2> low = immediate;
  let word{11...8} = opcode;
  let word{7...5} = target;
  let word{1-0} = low;
  bits<4> reversed = opcode{0...3};
  bit top = opcode{3};
  bits<7> joined = {opcode, 0b10, ?};
}
def Open : Encoding<0b1100, 2>;
def Closed : Encoding<9, 1> { let target = 5; }
def Partly : Encoding<{1, ?, 0, ?}, 0> { let target{1} = 1; }
def Conversions {
  bits<4> negative = -1;
  bits<4> least = -8;
  bits<1> one = true;
  bit fromBits = one;
  int fromWide = negative;
  bits<4> ofInteger = 0xA5{7...4};
  bits<64> full = -2;
  bits<70> wide = 5;
  bits<3> picked = wide{69, 2, 0};
  list<bits<2>> pairs = [1, 0b10, {1, 1}];
}
