// Ops without assembly formats, which between them use every feature of an op's class.
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::town::shop";
  let hasConstantMaterializer = 1;
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

// Groups of every length, with stored sizes. The attributes sort around the old names of the sizes.
def Shop_OrderOp : Shop_Op<"order",
    [AttrSizedOperandSegments, AttrSizedResultSegments, AllTypesMatch<["customer", "receipt"]>]> {
  let arguments = (ins AnyInteger:$customer, Optional<F32>:$tip, Variadic<Index>:$items,
                       VariadicOfVariadic<I1, "per_bag">:$bags, DenseI32ArrayAttr:$per_bag,
                       OptionalAttr<StrAttr>:$note, UnitAttr:$urgent);
  let results = (outs AnyInteger:$receipt, Variadic<F32>:$change, Optional<F16>:$voucher);
}

def Shop_SwapOp : Shop_Op<"swap", [SameVariadicOperandSize, SameVariadicResultSize]> {
  let arguments = (ins Variadic<I32>:$given, F32:$fee, Variadic<I64>:$taken);
  let results = (outs Variadic<I32>:$left, Variadic<I64>);
}

def Narrow : Type<CPred<"$_self.isInteger(8)">, "\"narrow\", unlike {{$_self}} here">;
def BelowLimit : AttrConstraint<
  CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getInt() < int($limit)">, "below the limit">;

def Shop_LabelOp : Shop_Op<"label"> {
  let arguments = (ins Optional<Narrow>:$size, StrAttr:$text, I32Attr:$limit,
    OptionalAttr<ConfinedAttr<I32Attr, [BelowLimit]>>:$copies,
    ConfinedAttr<I64Attr, [IntPositive]>:$aisle,
    DefaultValuedStrAttr<StrAttr, "plain">:$font,
    DefaultValuedOptionalAttr<I32Attr, "12">:$points, UnitAttr:$bold);
  DerivedAttr length = DerivedAttr<"int", "return getText().size();",
                                   "$_builder.getI32IntegerAttr($_self)">;
}

#ifdef SINCE_20
defvar Number = I32Prop;
#else
def Number : IntProperty<"int64_t">;
#endif

def Shop_TillOp : Shop_Op<"till"> {
#ifdef SINCE_20
  let arguments = (ins ConfinedProp<I64Prop, CPred<"$_self >= 0">, "not negative">:$cash,
                       IntArrayProp<I64Prop>:$coins, OptionalAttr<TypeAttr>:$currency,
                       DefaultValuedProp<StringProp, "\"main\"">:$desk,
                       UnitProp:$open, OptionalProp<I32Prop>:$clerk);
#else
  let arguments = (ins IntProperty<"int64_t">:$cash, OptionalAttr<TypeAttr>:$currency);
#endif
}

def Shop_SealOp : Shop_Op<"seal"> {
  let arguments = (ins Number:$code);
  let useCustomPropertiesEncoding = 1;
}

// One interface twice, each time for another method.
def Shop_FloorOp : Shop_Op<"floor", [NoTerminator,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockNames"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let regions = (region SizedRegion<1>:$hall, MaxSizedRegion<1>, VariadicRegion<SizedRegion<1>>:$rooms);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def Shop_LeaveOp : Shop_Op<"leave", [Terminator]> {
  let successors = (successor AnySuccessor:$door, VariadicSuccessor<AnySuccessor>:$windows);
}

// ConstantLike compiles only if the traits that count operands and results are there.
def Shop_PriceOp : Shop_Op<"price", [ConstantLike, Pure, AllTypesMatch<["value", "price"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$price);
  let hasFolder = 1;
}

def Shop_AddOp : Shop_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger);
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

// Folds by its trait alone.
def Shop_FlipOp : Shop_Op<"flip", [Pure, SameOperandsAndResultType, Involution]> {
  let arguments = (ins I32);
  let results = (outs I32);
}

// The interface is declared, yet ODS knows all result types.
def Shop_WeighOp : Shop_Op<"weigh", [DeclareOpInterfaceMethods<InferTypeOpInterface>,
    TypesMatchWith<"the \\\"box\\\" holds the item", "item", "box",
                   "::mlir::TupleType::get($_ctxt, {$_self})">,
    AllTypesMatch<["box", "spare"]>]> {
  let arguments = (ins AnyType:$item, DefaultValuedAttr<BoolAttr, "true">:$exact);
  let results = (outs AnyType:$spare, AnyType:$box, Index:$grams);
}

#ifdef SINCE_21
// Of each trait only one half counts, so no C++ class `Missing` is needed.
def Paired : AllTypesMatch<["left", "right"]>, NativeOpTrait<"Missing">;
def Hinted : GenInternalOpTrait<"Hint">, NativeOpTrait<"Missing">;
def Shop_PairOp : Shop_Op<"pair", [Paired, Hinted]> {
  let arguments = (ins AnyType:$left, AnyType:$right);
}
#endif

// The types come from operands whose positions depend on the lengths of others.
def Shop_WrapOp : Shop_Op<"wrap",
    [AttrSizedOperandSegments, AllTypesMatch<["gift", "parcel"]>, AllTypesMatch<["card", "tag"]>]> {
  let arguments = (ins Variadic<AnyType>:$ribbons, AnyType:$gift, Optional<AnyType>:$bow,
                       AnyType:$card);
  let results = (outs AnyType:$parcel, AnyType:$tag);
}

def Shop_SplitOp : Shop_Op<"split", [InferTypeOpAdaptor]> {
  let arguments = (ins AnyType:$whole, I32Attr:$ways);
  let results = (outs Variadic<AnyType>:$parts);
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Shop_MixOp : Shop_Op<"mix", [SameOperandsAndResultType]> {
  let arguments = (ins Variadic<AnyType>:$parts, I32Attr:$speed);
  let results = (outs AnyType);
}

def Shop_SampleOp : Shop_Op<"sample", [FirstAttrDerivedResultType]> {
  let arguments = (ins TypeAttr:$kind);
  let results = (outs AnyType);
}

def Stocked : NativeOpTrait<"OneResult", [], "int stock();", "int $cppClass::stock() { return 7; }">;

#ifdef SINCE_24
def Trolley : Resource<"::mlir::SideEffects::DefaultResource", "::mlir::UnitAttr::get(getContext())">;
#else
defvar Trolley = DefaultResource;
#endif

def Shop_MoveOp : Shop_Op<"move", [Stocked, MemoryEffects<[MemWrite, MemRead<Trolley>]>]> {
  let arguments = (ins Arg<Variadic<Index>, "", [MemRead, MemFree<Trolley>]>:$from,
                       Arg<OptionalAttr<FlatSymbolRefAttr>, "", [MemWriteAt<1, FullEffect>]>:$log);
  let results = (outs Res<Index, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$to);
  let builders = [
    // Replaces the builder that would infer the type.
    OpBuilder<(ins "::mlir::ValueRange":$from, "::mlir::FlatSymbolRefAttr":$log), [{
      $_state.addAttribute("custom", $_builder.getUnitAttr());
      build($_builder, $_state, $_builder.getIndexType(), from, log);
    }]>,
    OpBuilder<(ins "Steps":$location, CArg<"int", "2">:$times)>,
  ];
  let extraClassDeclaration = "static const char *motto();";
  let extraClassDefinition = [{ const char *$cppClass::motto() { return "keep moving"; } }];
}

def Shop_SignOp : Shop_Op<"sign", [HasParent<"FloorOp">]> {
  let arguments = (ins OptionalAttr<StrAttr>:$text, I32Attr:$height, Number:$width);
  let hasCustomAssemblyFormat = 1;
}

def Shop_RackOp : Shop_Op<"rack", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$top, Variadic<I32>:$bottom);
  let hasCustomAssemblyFormat = 1;
}

// The overload wins only if the hook is called as MLIR calls it.
def Shop_AwningOp : Shop_Op<"awning"> {
  let arguments = (ins OptionalAttr<StrAttr>:$colour);
  let extraClassDeclaration = [{
    static void setInherentAttr(Properties &stored, ::mlir::StringAttr name, ::mlir::Attribute) {
      stored.colour = name;
    }
  }];
}

#ifdef SINCE_23
// Only the implied traits let these ops verify.
def Shop_TicketOp : Shop_Op<"ticket"> { let results = (outs Token); }
def Shop_RedeemOp : Shop_Op<"redeem"> { let arguments = (ins Variadic<Token>:$tickets); }
def Shop_ForgeOp : Shop_Op<"forge"> { let results = (outs AnyTypeOf<[Token, I32]>); }
#endif

def Countable : AnyTypeOf<[I1, I8, I16, I32, I64]>;

// Containers with an element type in common, and hooks that fit MLIR's calls but not its signatures.
def Shop_ShelfOp : Shop_Op<"shelf"> {
  let arguments = (ins TensorOf<[Countable, F32]>:$goods, MemRefOf<[Index, Countable]>:$stock);
  let extraClassDeclaration = [{
    static void populateDefaultAttrs(::mlir::OperationName name, ::mlir::NamedAttrList &list) {
      list.set("dusted", ::mlir::UnitAttr::get(name.getContext()));
    }
    static void getCanonicalizationPatterns(::mlir::RewritePatternSet &, void *, int count = 2) {
      ::llvm::outs() << count << " patterns of shelf\n";
    }
    static ::llvm::LogicalResult parse(::mlir::AsmParser &parser, ::mlir::OperationState &) {
      return parser.emitError(parser.getNameLoc(), "is out of reach");
    }
  }];
}
