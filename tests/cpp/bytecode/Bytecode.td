// Every construct of BytecodeBase.td.
include "mlir/IR/BytecodeBase.td"

def Text : Bytecode<"succeeded($_reader.readString($_var))", "$_args",
                    "$_writer.writeOwnedString($_getter)", "", "StringRef">;
def StringAttr : AttributeKind;
def AnyType : WithType<"Type", Type>;

// No members.
def GroundAttr : DialectAttribute<(attr)>;
def SocketType : DialectType<(type)>;

// Atoms. `postProcess` has no effect.
def LabelAttr : DialectAttribute<(attr
    Text:$text, VarInt:$pin_count, SignedVarInt:$offset, Bool:$live)> {
  let postProcess = "abort();";
}
def PayloadAttr : DialectAttribute<(attr WithGetter<"bytes($_attrType.$_getMember())", Blob>:$data)> {
  let cBuilder = [{
    $_resultType::get(context, StringRef(data.data(), data.size()))
  }];
}

// References, in another order than the class's.
def LinkAttr : DialectAttribute<(attr
    LabelAttr:$label, Type:$carrier, Attribute:$any, StringAttr:$title)> {
  let cBuilder = "$_resultType::get(context, any, carrier, title, label)";
}

// Members whose parsers use earlier ones.
def ReadingAttr : DialectAttribute<(attr
    WithGetter<"$_attrType.getSteps().getType()", AnyType>:$whole,
    WithGetter<"$_attrType.getSteps().getValue()", KnownWidthAPInt<"whole">>:$steps,
    WithGetter<"$_attrType.getVolts().getType()", AnyType>:$real,
    WithGetter<"$_attrType.getVolts().getValue()", KnownSemanticsAPFloat<"real">>:$volts)> {
  let cBuilder = "get<$_resultType>(context, IntegerAttr::get(whole, *steps), FloatAttr::get(real, *volts))";
}
def FirmwareAttr : DialectAttribute<(attr
    WithGetter<"$_attrType.getImage().getType()", WithType<"ShapedType", Type>>:$shape,
    WithGetter<"$_attrType.getImage().getRawHandle()", ResourceHandle<"DenseResourceElementsHandle">>:$handle)> {
  let cBuilder = "get<$_resultType>(context, DenseResourceElementsAttr::get(shape, *handle))";
}

// A member that the builder does not get, and ones that are not in the stream.
def PinAttr : DialectAttribute<(attr
  WithPrinter<"$_writer.writeVarInt($_name.getRow() << 8 | attribute.getColumn())", VarInt>:$_packed,
  LocalVar<"unsigned", "_packed >> 8">:$row,
  LocalVar<"unsigned", "_packed & 255">:$column)>;

// Two encodings of one class.
let cType = "GaugeAttr" in {
  def ThinGauge : DialectAttribute<(attr WithGetter<"$_attrType.getSize() == 1", Bool>:$size)> {
    let printerPredicate = "$_val.getSize() < 2";
  }
  def ThickGauge : DialectAttribute<(attr VarInt:$size)> {
    let printerPredicate = "$_val.getSize() >= 2";
  }
}

// Arrays of atoms and of references.
class Unwrapped<Bytecode element, string method> : Array<element> {
  string cGetter = "$_attrType.$_getMember()." # method # "()";
}
def BundleAttr : DialectAttribute<(attr
    Unwrapped<SignedVarIntList, "asArrayRef">:$lengths, Unwrapped<BoolList, "asArrayRef">:$shielded,
    Unwrapped<Attribute, "getValue">:$notes, Array<LabelAttr>:$labels)> {
  let cBuilder = [{ get<$_resultType>(context, DenseI64ArrayAttr::get(context, lengths),
      DenseBoolArrayAttr::get(context, shielded), ArrayAttr::get(context, notes), labels) }];
}

// An array of composites, each with an array of elements that are built. A placeholder can start a name.
def Stop : WithBuilder<"$_resultTypeAttr::get(context, $_args).getValue()", List<WithType<"Word", Text>>>;
def Stops : Array<Stop> { string cGetter = "words($_attrType.getValue())"; }
def Route : CompositeBytecode<"NamedAttribute"> {
  dag members = (attr StringAttr:$name, Stops:$stops);
  let cBuilder = "$_resultType(name, Builder(context).getStrArrayAttr(stops))";
}
def HarnessAttr : DialectAttribute<(attr Unwrapped<Route, "getValue">:$routes)> {
  let cBuilder = "get<$_resultType>(context, DictionaryAttr::get(context, $_args))";
}

// A composite with a parser of its own, whose members are its owner's.
def Interval : CompositeBytecode {
  dag members = (attr SignedVarInt:$low, SignedVarInt:$high);
  let cParser = "readInterval($_reader, $_var)";
}
def SpanAttr : DialectAttribute<(attr Interval:$ends)> {
  let cBuilder = "get<$_resultType>(context, ends.low, ends.high)";
}

// The class's name is not the def's, and a member is named like the value.
def Cord : DialectType<(type WithGetter<"type.getCore()", AnyType>:$type, VarInt:$length)> {
  let cType = "::wire::CableType";
}
def BusType : DialectType<(type Cord:$trunk, Array<Type>:$lanes)>;
def RackType : DialectType<(type Array<Cord>:$cables)>;

#ifdef SINCE_23
// The length of an array is that of another, and so is not in the stream.
def Flags : ArrayWithKnownSize<BoolList, "codes.size()"> { let cGetter = "$_attrType.getFlags().asArrayRef()"; }
def SwitchesAttr : DialectAttribute<(attr Array<SignedVarIntList>:$codes, Flags:$flags)> {
  let cBuilder = "get<$_resultType>(context, codes, DenseBoolArrayAttr::get(context, flags))";
}
// It is read, but never written.
def PlugType : DialectTypeNoPrint<(type VarInt:$pins)>;
defvar newAttributes = [SwitchesAttr];
defvar newTypes = [PlugType];
#else
defvar newAttributes = [ReservedOrDead];
defvar newTypes = [ReservedOrDead];
#endif

def WireAttributes : DialectAttributes<"Wire"> {
  let elems = [ReservedOrDead, SpanAttr, ThickGauge, LabelAttr, GroundAttr, PayloadAttr, ReservedOrDead,
    LinkAttr, ReadingAttr, FirmwareAttr, PinAttr, ThinGauge, BundleAttr, HarnessAttr] # newAttributes;
}
def WireTypes : DialectTypes<"Wire"> { let elems = [RackType, Cord, SocketType, BusType] # newTypes; }

def OtherTypes : DialectTypes<"Other"> { let elems = [SocketType]; }
