// Formats that cannot parse what they print, and their neighbours that can.
// RUN: check --allow all --warn format-round-trip
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop : Dialect { let name = "shop"; }
class O<dag takes, string format, list<Trait> traits = []> : Op<Shop, NAME, traits> {
  let arguments = takes;
  let assemblyFormat = format;
}
class A<dag takes, string format> : AttrDef<Shop, NAME> {
  let mnemonic = NAME;
  let parameters = takes;
  let assemblyFormat = format;
}
class T<dag takes, string format> : TypeDef<Shop, NAME> {
  let mnemonic = NAME;
  let parameters = takes;
  let assemblyFormat = format;
}
defvar Text = OptionalAttr<StrAttr>;
defvar Count = OptionalAttr<I64Attr>;
defvar Floor = DefaultValuedParameter<"int64_t", "0">;
defvar MaybeInt = OptionalParameter<"std::optional<int>">;
defvar Clerk = OptionalParameter<"::mlir::StringAttr">;
defvar Widths = ArrayRefParameter<"int64_t">;
def tag : A<(ins "int":$n), "`<` $n `>`">;

// An absent part takes another's text.
def open : O<(ins Text:$clerk, Count:$floor), "`till` (`,` `clerk` $clerk^)? (`,` `floor` $floor^)? attr-dict">;
def till : A<(ins "int64_t":$id, Clerk:$clerk, Floor:$floor), "`<` $id (`,` `clerk` $clerk^)? (`,` `floor` $floor^)? `>`">;
def label : O<(ins Text:$text), "$text attr-dict">;
def limit : O<(ins Count:$limit), "$limit attr-dict `end`">;
def wait : O<(ins Optional<I32>:$token), "($token^)? attr-dict">;
def pair : O<(ins Optional<I32>:$first, I32:$second), "$first $second attr-dict">;
def braces : O<(ins I32:$a), "attr-dict `{` $a `}`">;
def gap : T<(ins "int":$a, Floor:$b, Floor:$c), "`<` params `>`">;
def keys : T<(ins Floor:$floor), "`<` struct($floor) `end` `>`">;
// The parser needs what was not printed.
def sum : O<(ins Variadic<AnyType>:$terms), "$terms attr-dict `:` type($terms)"> { let results = (outs I32); }
def row : T<(ins Widths:$widths), "`<` $widths `>`">;
def level : A<(ins Floor:$floor), "`<` $floor `>`">;
def both : O<(ins Text:$a, Count:$b), "(`a` $a^ `b` $b)? attr-dict">;
def goods : A<(ins "int":$n, ArrayRefParameter<"::mlir::Attribute">:$goods), "`<` struct(params) `>`">;
// A list takes the comma after it.
def last : O<(ins Variadic<I32>:$some, I32:$last), "`(` $some `,` $last `)` attr-dict">;
def shelf : T<(ins Widths:$widths, "int":$height), "`<` $widths `,` $height `>`"> { let genVerifyDecl = 1; }
// A part is lost, not recognized, or glued to the next.
def lost : O<(ins Text:$a, Variadic<I32>:$b), "(`a` $a^ `(` $b `)`)? attr-dict">;
def brief : O<(ins OptionalAttr<tag>:$tag), "($tag^)? `end` attr-dict">;
def glued : T<(ins Floor:$a, "int":$b), "`<` (`a` $a^)? $b `>`">;
// One warning serves both.
class Yield : O<(ins Variadic<AnyType>:$values), "$values attr-dict `:` type($values)", [Terminator]>;
def yield : Yield;
def yield_too : Yield;

// These come back.
def count : O<(ins Count:$limit), "`upto` $limit `items` attr-dict">;
def words : O<(ins Text:$clerk, Count:$floor), "(`clerk` $clerk^)? (`floor` $floor^)? attr-dict">;
def clauses : O<(ins Text:$clerk, UnitAttr:$late), "oilist(`clerk` $clerk | `late` $late) attr-dict">;
def leave : O<(ins Variadic<AnyType>:$values), "attr-dict ($values^ `:` type($values))?", [Terminator]>;
def call : O<(ins Variadic<I32>:$values), "(`(` $values^ `)`):(`(` `)`)? attr-dict">;
def full : O<(ins OptionalAttr<tag>:$tag), "(qualified($tag)^)? `end` attr-dict">;
def by_hand : O<(ins Text:$text), "custom<Text>($text) attr-dict">;
def checked : O<(ins Variadic<AnyType>:$all), "$all attr-dict `:` type($all)"> { let hasVerifier = 1; }
def inferred : O<(ins Variadic<AnyType>:$each), "$each attr-dict `:` type($each)",
    [DeclareOpInterfaceMethods<InferTypeOpInterface>]> { let results = (outs AnyType); }
def typed : A<(ins AttributeSelfTypeParameter<"">:$type), "`<` $type `>`">;
def make : O<(ins), "attr-dict `:` type(results)", [Pure]> { let results = (outs Variadic<I32>); }
def maybe : A<(ins MaybeInt:$n), "`<` $n `>`">;
def tail : A<(ins "int":$a, MaybeInt:$b, Clerk:$c), "`<` params `>`">;
def rack : A<(ins Widths:$widths, "int":$height), "`<` struct(params) `>`">;
def spaced : T<(ins Floor:$a, "int":$b), "`<` (`a` $a^ ` `)? $b `>`">;
