// Something for each generator. tests/mutations.rs damages this file, so it keeps one construct a line.
// RUN: check --allow all
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

class AttrInterface<string name> : Interface<name>, InterfaceTrait<name>;
class TypeInterface<string name> : Interface<name>, InterfaceTrait<name>;
class DialectInterface<string name> : Interface<name>;

class Bytecode<string read, string write> {
  string cParser = read;
  string cPrinter = write;
  string cBuilder = "$_args";
}
class Array<Bytecode element> { Bytecode elemT = element; }
class DialectAttrOrType<dag parts> {
  dag members = parts;
  string cType = "";
  string cBuilder = "make($_args)";
}
class DialectTypes { string dialect = "Post"; list<DialectAttrOrType> elems; }

def Post_Dialect : Dialect {
  let name = "post";
  let cppNamespace = "::post";
  let dependentDialects = ["::town::RoadDialect"];
  dag discardableAttrs = (ins "::mlir::UnitAttr":$fragile, "::mlir::UnitAttr":$lost);
}

class SideEffect : OpVariableDecorator {
  string baseEffectName = "::mlir::MemoryEffects::Effect";
  string effect = "::mlir::MemoryEffects::Read";
  string resource = "::mlir::SideEffects::DefaultResource";
  string interfaceTrait = "::mlir::MemoryEffectOpInterface";
  int stage = 0;
}
def MemRead : SideEffect;

def Odd : Pred;
def Vague : Trait;
def Holds : PredOpTrait<"holds", Always>;
def Sealed : NativeTrait<"::post", "Sealed">;
def Strange : Type<Odd>;
def Light : Type<Always, "light"> { string cppFunctionName = "isLight"; }
def Brief : Attr<Always, "brief"> { string cppFunctionName = "isBrief"; }

def Speed : I32EnumAttr<"Speed", "how fast", [
  I32EnumAttrCase<"Slow", 0, "slow">,
  I32EnumAttrCase<"Fast", 1, "fast">,
]> {
  let baseAttrClass = Brief;
}
def Marks : I32BitEnum<"Marks", "marks", [
  I32BitEnumCaseBit<"Signed", 0, "signed">,
  I32BitEnumCaseBit<"Paid", 1, "paid">,
]> {
  let cppNamespace = "::post";
  let separator = "|";
}

def Weighed : OpInterface<"Weighed"> {
  let methods = [
    InterfaceMethod<"", "int", "weigh", (ins "int":$tare, "bool":$round)>,
    StaticInterfaceMethod<"", "int", "limit", (ins), "", "return 0;">,
  ];
}
def Tracked : OpInterface<"Tracked", [Weighed]>;
def Legible : AttrInterface<"Legible"> { let methods = [InterfaceMethod<"", "int", "read", (ins "int":$line)>]; }
def Stacked : TypeInterface<"Stacked"> { let methods = [InterfaceMethod<"", "int", "height", (ins "int":$rows)>]; }
def Office : DialectInterface<"Office"> { let methods = [InterfaceMethod<"", "int", "hour", (ins "int":$day)>]; }

def Stamp : AttrDef<Post_Dialect, "Stamp", [Legible, Sealed]> {
  let mnemonic = "stamp";
  let parameters = (ins "int":$cents, OptionalParameter<"int">:$year);
  let assemblyFormat = "`<` $cents ( `,` $year ^ )? `>`";
  let builders = [
    AttrOrTypeBuilder<(ins "char":$kind, CArg<"int", "1">:$count)>,
  ];
}
def SpeedMark : AttrDef<Post_Dialect, "SpeedMark"> {
  EnumInfo enum = Speed;
  let mnemonic = "speed";
  let parameters = (ins "::Speed":$value);
  let assemblyFormat = "$value";
}
def Box : TypeDef<Post_Dialect, "Box", [Stacked, Sealed]> {
  let mnemonic = "box";
  let parameters = (ins Light:$content, "int":$width);
  let hasCustomAssemblyFormat = true;
  let genVerifyDecl = true;
  let storageClass = "BoxData";
  let builders = [
    AttrOrTypeBuilder<(ins "int":$side)>,
  ];
}

def Post_SendOp : Op<Post_Dialect, "send", [DeclareOpInterfaceMethods<Weighed, ["limit"]>, Holds]> {
  let arguments = (ins Box:$parcel, Optional<I32>:$fee, Speed:$speed, DefaultValuedAttr<I64Attr, "1">:$tries);
  let results = (outs Index:$number);
  let assemblyFormat = "$parcel ( `for` $fee ^ )? attr-dict `:` type( $parcel )";
  let builders = [
    OpBuilder<(ins "::mlir::Value":$letter, CArg<"int", "0">:$zone)>,
  ];
}
def Post_SortOp : Op<Post_Dialect, "sort", [AttrSizedOperandSegments, Pure]> {
  let arguments = (ins Variadic<Light>:$near, Variadic<AnyType>:$far, OptionalAttr<Stamp>:$stamp);
  let results = (outs Variadic<AnyType>:$sorted);
  let regions = (region AnyRegion:$body);
  let successors = (successor AnySuccessor:$next);
  let hasVerifier = true;
}
def Post_SwapOp : Op<Post_Dialect, "swap", [
  AllTypesMatch<["given", "taken"]>,
  TypesMatchWith<"fits", "given", "rest", "shrink($_self)">,
]> {
  let arguments = (ins Arg<AnyType, "", [MemRead]>:$given, Arg<SpeedMark, "", []>:$mark, EnumProp<Marks>:$marks);
  let results = (outs AnyType:$taken, AnyType:$rest);
  let skipDefaultBuilders = false;
}

def Wrap : Op<Post_Dialect, "wrap"> {
  let arguments = (ins AnyType:$inner, AnyType:$outer, I64Attr:$tries);
  let results = (outs Index:$number);
}
def Same : Constraint<CPred<"$0 == $1">>;
def Rewrap : Pat<
  (Wrap:$old (either Light:$inner, (Wrap $outer, $inner, $tries)), I64Attr:$count),
  (Wrap (Wrap:$fresh $inner, $outer, $tries, (location $old)), $fresh, ConstantAttr<I64Attr, "1">),
  [(Same $inner, $outer), (Light $old)],
  [(NativeCodeCallVoid<"note($0)"> $count)],
  (addBenefit 1)>;

def Deliver : Pass<"deliver"> {
  let options = [
    Option<"rounds", "rounds", "int", "1", "">,
    ListOption<"streets", "streets", "int", "">,
  ];
  let statistics = [Statistic<"missed", "missed", "">];
}

def Number : Bytecode<"readNumber($_reader, $_var)", "writeNumber($_writer, $_getter)">;
def BoxCode : DialectAttrOrType<(ins Number:$width, Array<Number>:$sides)> {
  let cBuilder = "makeBox($_args)";
}
def TubeCode : DialectAttrOrType<(ins Number:$length)> {
  let cType = "Tube";
}
def Post_Codes : DialectTypes {
  let elems = [BoxCode, TubeCode];
}

class DirectiveLanguage { string cppNamespace = "post"; }
class EnumVal<string text> {
  string name = text;
  bit isUserValue = true;
}
class Clause<string kind, list<EnumVal> words> {
  string enumClauseValue = kind;
  list<EnumVal> allowedClauseValues = words;
}
def Postal : DirectiveLanguage;
def Route : Clause<"RouteKind", [EnumVal<"air">, EnumVal<"sea">]>;
