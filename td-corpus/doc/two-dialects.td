// two-dialects.md: doc
// two-dialects.unclear.err: doc parts/Bakery.td
// two-dialects.chosen.md: doc parts/Bakery.td --dialect bakery
// two-dialects.unknown.err: doc --dialect dairy
include "parts/Bakery.td"

def Cafe : Dialect { let name = "cafe"; }
def Cafe_ToastOp : Op<Cafe, "toast"> { let arguments = (ins Loaf:$loaf); }
