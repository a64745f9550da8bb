// Text that would end a Julia string, or run as code in one.
// RUN: gen julia
include "mlir/IR/OpBase.td"

def Text_Dialect : Dialect { let name = "text"; }

def Text_SayOp : Op<Text_Dialect, "say\"$(exit(1))\\"> {
  let summary = "costs $5,\n\"\"\"\" or \\\"less\\\"";
  let description = [{
    """ $(exit(1)) \n \u12

    Example:

    ```
    Example:
      ends in a backslash \
  }];
  let arguments = (ins Arg<I32, "is \"$x\"">:$x);
}
