// Braces select bits in a `let` around statements, as they do in a body.
class Word { bits<8> value = 0; }
let value{7-4} = 0b1001, value{0} = 1 in def Dash : Word;
let value{0...3} = 0b0001 in def Reversed : Word;
