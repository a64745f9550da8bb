// A dialect with one type, and the classes for documentation that the miniature base lacks.
include "mlir/IR/AttrTypeBase.td"

class OpDocGroup<string title, string text> {
  string summary = title;
  string description = text;
}
class InGroup<OpDocGroup group> { OpDocGroup opDocGroup = group; }

class OfDialect<Dialect owner, string text> {
  Dialect dialect = owner;
  string description = text;
}
class DialectType<Dialect owner, string short, string long>
    : Type<Always, short>, OfDialect<owner, long>;
class DialectAttr<Dialect owner, string short, string long>
    : Attr<Always, short>, OfDialect<owner, long>;

class SideEffect<string class_> : OpVariableDecorator {
  string effect = class_;
  string resource = "::mlir::SideEffects::DefaultResource";
}
def Write : SideEffect<"::mlir::MemoryEffects::Write">;

class SideEffectsTraitBase<list<SideEffect> listed> : InterfaceTrait<"MemoryEffectOpInterface"> {
  string baseEffectName = "::mlir::MemoryEffects::Effect";
  list<SideEffect> effects = listed;
}
class MemoryEffects<list<SideEffect> listed> : SideEffectsTraitBase<listed>;

def Bakery : Dialect {
  let name = "bakery";
  let summary = "Bread, from flour to counter";
  let description = "Every loaf is *fresh*.";
  let cppNamespace = "::mlir::bakery";
}

def Loaf : TypeDef<Bakery, "Loaf"> {
  let mnemonic = "loaf";
  let summary = "one loaf";
}
