// Operators on numbers. The class shows how each prints before its operands are known.
class Arithmetic<int a, int b> {
  list<int> basic = [!add(a, b, 1), !sub(a, b), !mul(a, b, 2), !div(a, b)];
  list<int> logic = [!and(a, b, 255), !or(a, b, 16), !xor(a, b, 1), !not(a)];
  list<int> shifts = [!shl(a, b), !sra(a, b), !srl(a, b), !logtwo(b)];
  list<bit> order = [!eq(a, b), !ne(a, b), !lt(a, b), !le(a, b), !gt(a, b), !ge(a, b)];
}
def Positive : Arithmetic<13, 4>;
def Negative : Arithmetic<-13, 4>;
def Equal : Arithmetic<1, 1>;
def Zero : Arithmetic<0, 63>;
def Wraps : Arithmetic<0x7fffffffffffffff, 2>;
def Mixed {
  int bitsAndBit = !add(0b110, true);
  list<bit> compared = [!eq(0b11, 3), !lt("B", "a"), !ge("ab", "a"), !eq(Zero, Zero), !ne(Zero, Equal)];
}
