// Encodings for which mlir-tblgen's C++ does not compile, or does not read what it writes.
include "mlir/IR/BytecodeBase.td"

// No member is an argument.
def GroundAttr : DialectAttribute<(attr WithGetter<"1", VarInt>:$_version)>;

// The predicates overlap at 0, and leave out what is above 99. The first has no members.
let cType = "GaugeAttr" in {
  def NoGauge : DialectAttribute<(attr)> {
    let printerPredicate = "$_val.getSize() == 0";
    let cBuilder = "$_resultType::get(context, 0)";
  }
  def SmallGauge : DialectAttribute<(attr VarInt:$size)> {
    let printerPredicate = "$_val.getSize() < 100";
  }
}

// A composite outside an array.
def Interval : CompositeBytecode {
  dag members = (attr SignedVarInt:$low, SignedVarInt:$high);
  let cGetter = "Interval{$_attrType.getLow(), $_attrType.getHigh()}";
  let cBuilder = "Interval{$_args}";
}
def SpanAttr : DialectAttribute<(attr Interval:$ends)> {
  let cBuilder = "get<$_resultType>(context, ends.low, ends.high)";
}

// A member without a parser, before one that has it.
def PinAttr : DialectAttribute<(attr
  WithType<"unsigned">:$row,
  WithParser<"succeeded($_reader.readVarInt($_var)) && (row = $_var >> 8, $_var &= 255, true)",
             WithGetter<"$_attrType.getRow() << 8 | $_attrType.getColumn()", VarInt>>:$column)>;

// An element that is no `List`.
def RackType : DialectType<(type Array<WithType<"CableType", Type>>:$cables)>;

def Attributes : DialectAttributes<"Wire"> {
  let elems = [GroundAttr, NoGauge, SmallGauge, SpanAttr, PinAttr];
}
def Types : DialectTypes<"Wire"> { let elems = [RackType]; }
