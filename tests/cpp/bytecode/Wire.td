// The attributes and types that Bytecode.td encodes.
include "mlir/IR/AttrTypeBase.td"

def Wire_Dialect : Dialect {
  let name = "wire";
  let cppNamespace = "::wire";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class Wire_Attr<string name, dag parts = (ins)> : AttrDef<Wire_Dialect, name> {
  let mnemonic = !tolower(name);
  let parameters = parts;
  let assemblyFormat = !if(!empty(parts), "", "`<` params `>`");
}
class Wire_Type<string name, dag parts = (ins)> : TypeDef<Wire_Dialect, name> {
  let mnemonic = !tolower(name);
  let parameters = parts;
  let assemblyFormat = !if(!empty(parts), "", "`<` params `>`");
}

def Ground : Wire_Attr<"Ground">;
def Unlisted : Wire_Attr<"Unlisted", (ins "int":$id)>;
// Its numbers are written as they are, to damage the stream.
def Raw : Wire_Attr<"Raw", (ins ArrayRefParameter<"uint64_t">:$numbers)>;
def Label : Wire_Attr<"Label",
  (ins StringRefParameter<>:$text, "uint64_t":$pin_count, "int64_t":$offset, "bool":$live)>;
def Payload : Wire_Attr<"Payload", (ins StringRefParameter<>:$data)>;
def Link : Wire_Attr<"Link", (ins "::mlir::Attribute":$any, "::mlir::Type":$carrier,
                                  "::mlir::StringAttr":$title, "LabelAttr":$label)>;
def Reading : Wire_Attr<"Reading", (ins "::mlir::IntegerAttr":$steps, "::mlir::FloatAttr":$volts)>;
def Firmware : Wire_Attr<"Firmware", (ins "::mlir::DenseResourceElementsAttr":$image)>;
def Pin : Wire_Attr<"Pin", (ins "unsigned":$row, "unsigned":$column)>;
def Gauge : Wire_Attr<"Gauge", (ins "uint64_t":$size)>;
def Bundle : Wire_Attr<"Bundle", (ins "::mlir::DenseI64ArrayAttr":$lengths,
  "::mlir::DenseBoolArrayAttr":$shielded, "::mlir::ArrayAttr":$notes,
  ArrayRefParameter<"LabelAttr">:$labels)>;
def Harness : Wire_Attr<"Harness", (ins "::mlir::DictionaryAttr":$routes)>;
def Span : Wire_Attr<"Span", (ins "int64_t":$low, "int64_t":$high)>;
def Switches : Wire_Attr<"Switches", (ins ArrayRefParameter<"int64_t">:$codes, "::mlir::DenseBoolArrayAttr":$flags)> {
  let assemblyFormat = "`<` `[` $codes `]` $flags `>`";
}

def Plug : Wire_Type<"Plug", (ins "uint64_t":$pins)>;
def Socket : Wire_Type<"Socket">;
def Cable : Wire_Type<"Cable", (ins "::mlir::Type":$core, "uint64_t":$length)>;
def Bus : Wire_Type<"Bus", (ins "CableType":$trunk, ArrayRefParameter<"::mlir::Type">:$lanes)>;
def Rack : Wire_Type<"Rack", (ins ArrayRefParameter<"CableType">:$cables)>;
