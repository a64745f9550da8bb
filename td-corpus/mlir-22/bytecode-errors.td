// RUN: check
// RUN: gen bytecode
// RUN: gen bytecode --bytecode-dialect Wier
// RUN: gen bytecode --bytecode-dialect Unset
// RUN: tblgen -gen-bytecode -bytecode-dialect=Sound | grep static
include "mlir/IR/BytecodeBase.td"

def Unnamed : DialectType<(type VarInt)>;
def NoBytecode : DialectType<(type "int":$size)>;
def Untyped : DialectType<(type Array<List<Type>>:$parts)>;
def BadNames : DialectType<(type VarInt:$class, VarInt:$reader, VarInt:$context, Bool:$a, Bool:$a)>;
def "Bad-Name" : DialectType<(type)>;
def NoBuilder : DialectType<(type VarInt:$size)> { let cBuilder = ""; }
def NoParser : DialectType<(type Array<WithType<"int">>:$sizes)>;
def Unread : DialectType<(type WithParser<"", VarInt>:$size)>;
def Placeholders : DialectType<(type WithGetter<"$_self.size()", WithParser<"read($_parser, $_var)", VarInt>>:$size)> {
  let printerPredicate = "$_attrType /* $_harmless */";
}

def Pair : CompositeBytecode { dag members = (type VarInt:$first); }
def Unbuilt : DialectType<(type Array<Pair>:$pairs)>;
def Hollow : CompositeBytecode;
def Memberless : DialectType<(type Array<Hollow>:$all)>;
def Tree : CompositeBytecode { dag members = (type Tree:$child); }
def Endless : DialectType<(type Tree:$root)>;
def Fork0 : CompositeBytecode { dag members = (type); }
foreach level = 1...13 in
  def Fork#level : CompositeBytecode {
    defvar below = !cast<Bytecode>("Fork" # !sub(level, 1));
    dag members = (type below:$left, below:$right);
  }
def Huge : DialectType<(type Fork13:$root)>;

let cType = "Plug" in {
  def RoundPlug : DialectType<(type)>;
  def FlatPlug : DialectType<(type)> { let printerPredicate = "$_val.isFlat()"; }
}

def WireTypes : DialectTypes<"Wire"> {
  let elems = [Unnamed, NoBytecode, Untyped, BadNames, !cast<DialectType>("Bad-Name"), NoBuilder, NoParser, Unread,
    Placeholders, Unbuilt, Memberless, Endless, Huge, RoundPlug, FlatPlug, FlatPlug, DialectType<(type)>];
}
def UnsetTypes : DialectTypes<"Unset">;

def Socket : DialectType<(type Array<SignedVarIntList>:$pins, Bool:$is_live)>;
def SoundTypes : DialectTypes<"Sound"> { let elems = [ReservedOrDead, Socket]; }
