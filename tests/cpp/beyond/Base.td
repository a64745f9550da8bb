// This folder has what the manual lists as differences: mlir-tblgen's C++ for it is wrong, or does not compile.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Beyond_Dialect : Dialect {
  let name = "b";
  let cppNamespace = "::beyond";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let discardableAttrs = (ins "::mlir::UnitAttr":$mark);
#ifdef SINCE_24
  let useStrictPropertiesInAssemblyFormat = 0;
#endif
}

def Plain_Dialect : Dialect {
  let name = "plain";
  let cppNamespace = "::plain";
#ifndef SINCE_23
  let usePropertiesForAttributes = 0;
#endif
#ifdef SINCE_24
  let useStrictPropertiesInAssemblyFormat = 0;
#endif
}

let cppNamespace = "::beyond" in {

def Tone : I32Enum<"Tone", "a \"tone\" \\", [
  I32EnumCase<"Grey", 0, "grey">, I32EnumCase<"Gray", 0, "gray">, I32EnumCase<"Odd", 1, "a\"b\\">,
]>;

def Wide : I64BitEnum<"Wide", "", [
  I64BitEnumCaseBit<"Low", 0, "low">, I64BitEnumCase<"Mid", 2, "mid">, I64BitEnumCaseBit<"Top", 63, "top">,
]> {
  let printBitEnumPrimaryGroups = 1;
}

def Counted : OpInterface<"Counted"> {
  let methods = [InterfaceMethod<"", "unsigned", "count", (ins "int"), "", "return $_self->getNumOperands();">];
  let extraTraitClassDeclaration = "unsigned twice() { return 2 * $_self.count(0); }";
  let verify = [{ return $_self->hasAttr("stolen") ? $_self->emitError("stolen") : ::mlir::success(); }];
}

def Greeter : DialectInterface<"Greeter"> {
  let methods = [InterfaceMethod<"", "int", "hour", (ins), "", "return 9;">];
  let extraClassDeclaration = "int later() const { return hour() + 1; }";
}

}
