// Classes by which a test writes an op and its format on one line.
include "mlir/TestDialect.td"

class Formatted<dag takes, string format, dag gives = (outs), list<Trait> traits = []>
    : Op<T_Dialect, NAME, traits> {
  let arguments = takes;
  let results = gives;
  let assemblyFormat = format;
}
class WithBlocks<string format> : Formatted<(ins Optional<I32>:$maybe), format> {
  let regions = (region AnyRegion:$body);
  let successors = (successor AnySuccessor:$next);
}
