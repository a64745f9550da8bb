include "parts/broken.inc"
//~ parts/broken.inc:2:21: error: field `n` has type `int`, but is given `"text"` of type `string`
//~ 9: note: included from here
def Half : Ratio<0>;
//~ 12: error: division by zero in `!div(1, 0)`
//~ parts/broken.inc:1:26: note: field `value` is set here
