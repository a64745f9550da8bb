// A field name means the field's value after every `let`; an argument is fixed at once.
class Bill<int base> {
  int net = base;
  int tax = !div(net, 10);
  int early = !div(base, 10);
  int total = !add(net, tax);
}
def Usual : Bill<100>;
def Inner : Bill<100> { let net = 200; }
let net = 300 in def Outer : Bill<100>;
let net = 300 in def Both : Bill<100> { let net = 400; }
def Backwards { int a; int b = 2; let a = b; }
class Loose { int unknown; field int pending = !add(unknown, 1); field bits<2> raw; }
def StaysOpen : Loose;
