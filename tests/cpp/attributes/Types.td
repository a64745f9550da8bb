class GardenType<string name, list<Trait> traits = []> : TypeDef<Garden_Dialect, name, traits> {
  let mnemonic = !tolower(name);
}

def SoilType : GardenType<"Soil"> {
#ifdef SINCE_21
  let genMnemonicAlias = 1;
#endif
}

def EmptyType : GardenType<"Empty"> { let assemblyFormat = "`<` `>`"; }

def BedType : GardenType<"Bed", [DeclareTypeInterfaceMethods<Sized>]> {
  let parameters = (ins "unsigned":$width, "unsigned":$length, Real:$unit);
  let assemblyFormat = "`<` $width `by` $length `,` $unit `>`";
  let genVerifyDecl = 1;
}

def PotType : GardenType<"Pot"> {
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$contents,
                        OptionalParameter<"::mlir::Attribute">:$label);
  let assemblyFormat = "`<` `[` $contents `]` (`,` $label^)? `>`";
  let skipDefaultBuilders = 1;
  let builders = [
    TypeBuilder<(ins "::llvm::ArrayRef<::mlir::Type>":$contents, CArg<"::mlir::Attribute", "{}">:$label),
      [{ return $_get($_ctxt, contents, label); }]>
  ];
}

// The storage class and the accessor are in Garden.cpp.
def FenceType : GardenType<"Fence"> {
  let parameters = (ins "int":$posts);
  let genStorageClass = 0;
  let storageClass = "Posts";
  let assemblyFormat = "`<` $posts `>`";
}

def GateType : TypeDef<Garden_Dialect, "Gate"> {
  let typeName = "garden.secret_gate";
  let parameters = (ins "int":$key);
  let genAccessors = 0;
  let extraClassDeclaration = "int getKey() const;";
  let extraClassDefinition = "int $cppClass::getKey() const { return getImpl()->key + 1; }";
}

#ifdef SINCE_23
def HedgeType : GardenType<"Hedge", [
  PredTypeTrait<"it is \\\"long\\\"", CPred<"$length > $height">>,
  PredTypeTrait<"it is seen", Neg<CPred<"$height == 0">>>
]> {
  let parameters = (ins "int":$length, "int":$height, AnyInteger:$unit);
  let assemblyFormat = "`<` $length `by` $height `,` $unit `>`";
}

def PathType : GardenType<"Path", [PredTypeTrait<"it is wide", CPred<"$width > 1">>]> {
  let parameters = (ins "int":$width);
  let assemblyFormat = "`<` $width `>`";
}

// Without parameters, nothing is tested.
def LawnType : GardenType<"Lawn", [PredTypeTrait<"never", CPred<"false">>]>;
#endif

def PlotType : GardenType<"Plot"> {
  let parameters = (ins "::garden::Corner":$corner);
  let assemblyFormat = "`<` custom<Corner>($corner) `>`";
}
