//! The fields that tdr knows in the base classes of MLIR 14 to 24.

/// The files of the base classes, in the folder `mlir`.
#[rustfmt::skip]
pub(super) const BASE_FILES: &[&str] = &[
    "IR/AttrTypeBase.td", "IR/BytecodeBase.td", "IR/CommonAttrConstraints.td",
    "IR/CommonTypeConstraints.td", "IR/Constraints.td", "IR/DialectBase.td", "IR/EnumAttr.td",
    "IR/Interfaces.td", "IR/OpBase.td", "IR/PatternBase.td", "IR/Properties.td", "IR/Traits.td",
    "IR/Utils.td", "Interfaces/SideEffectInterfaceBase.td", "Pass/PassBase.td",
];

/// Each of their classes that declares fields, sorted by name. A field belongs here once the
/// generators heed it, or are sure to need nothing of it.
#[rustfmt::skip]
pub(super) const KNOWN: &[(&str, &str)] = &[
    ("AllMatchSameOperatorTrait", "values"),
    ("AllOfType", "allowedTypes"),
    ("AnyAttrOf", "allowedAttributes"),
    ("AnyI", "bitwidth"),
    ("AnyMatchOperatorTrait", "values"),
    ("AnyTypeOf", "allowedTypes"),
    ("Arguments", "arguments"),
    ("Array", "cBuilder cGetter elemT"),
    ("ArrayWithKnownSize", "knownSizeRef"),
    ("Attr", "baseAttr constBuilderCall convertFromStorage cppNamespace defaultValue \
        description isOptional returnType storageType valueType"),
    ("AttrDef", "attrName cppClassName cppType typeBuilder"),
    ("AttrOrTypeBuilder", "body dagParams hasInferredContextParam returnType"),
    ("AttrOrTypeDef", "assemblyFormat builders cppBaseClassName description \
        extraClassDeclaration extraClassDefinition genAccessors genMnemonicAlias genStorageClass \
        genVerifyDecl hasCustomAssemblyFormat hasStorageCustomConstructor mnemonic parameters \
        parser printer skipDefaultBuilders storageClass storageNamespace traits"),
    ("AttrOrTypeParameter", "allocator comparator convertFromStorage cppAccessorType \
        cppStorageType cppType defaultValue isOptional parser printer summary syntax"),
    ("AttrTypeConstraint", "cppFunctionName"),
    ("BaseOpWithOffsetSizesAndStrides", "extraBaseClassDeclaration"),
    ("BitEnumAttr", "parseSeparatorFn printBitEnumPrimaryGroups separator validBits"),
    ("BitEnumBase", "printBitEnumPrimaryGroups printBitEnumQuoted separator validBits"),
    ("BuildableType", "builderCall"),
    ("Bytecode", "cBuilder cGetter cParser cPrinter cType printerPredicate"),
    ("CArg", "defaultValue type"),
    ("CPred", "predExpr"),
    ("CombinedPred", "children kind"),
    ("Complex", "elementType"),
    ("Concat", "prefix suffix"),
    ("ConfinedAttr", "attrConstraints"),
    ("ConfinedType", "baseType predicateList"),
    ("ConstantAttr", "attr value"),
    ("ConstantProp", "value"),
    ("Constraint", "predicate summary"),
    ("CppDeprecated", "odsCppDeprecated"),
    ("DeclareInterfaceMethods", "alwaysOverriddenMethods"),
    ("Deprecated", "odsDeprecated"),
    ("DerivedAttr", "body"),
    ("Dialect", "cppNamespace dependentDialects description discardableAttrs \
        emitAccessorPrefix extraClassDeclaration hasCanonicalizer hasConstantMaterializer \
        hasNonDefaultDestructor hasOperationAttrVerify hasOperationInterfaceFallback \
        hasRegionArgAttrVerify hasRegionResultAttrVerify isExtensible name summary \
        useDefaultAttributePrinterParser useDefaultTypePrinterParser useFoldAPI \
        usePropertiesForAttributes useStrictPropertiesInAssemblyFormat"),
    ("DialectAttr", "dialect"),
    ("DialectAttrOrType", "cType members postProcess"),
    ("DialectAttributes", "dialect elems"),
    ("DialectType", "dialect"),
    ("DialectTypes", "dialect elems"),
    ("EffectOpInterfaceBase", "baseEffectName"),
    ("EffectRange", "Value"),
    ("EnumAttr", "enum"),
    ("EnumAttrCaseInfo", "str symbol value"),
    ("EnumAttrInfo", "baseAttrClass className cppType enumerants genSpecializedAttr \
        maxEnumValFnName parameterParser parameterPrinter specializedAttrClassName \
        stringToSymbolFnName symbolToStringFnName symbolToStringFnRetType underlyingToSymbolFnName \
        underlyingType"),
    ("EnumAttrParameter", "attr dialect"),
    ("EnumCase", "str symbol value width"),
    ("EnumInfo", "bitwidth className cppNamespace cppType description enumerants \
        maxEnumValFnName stringToSymbolFnName summary symbolToStringFnName symbolToStringFnRetType \
        underlyingToSymbolFnName underlyingType"),
    ("EnumParameter", "enum"),
    ("EnumProp", "enum"),
    ("EnumPropWithAttrForm", "attrForm storeInCustomAttribute"),
    ("F", "bitwidth"),
    ("GenInternalOpTrait", "dependentTraits"),
    ("GenInternalTrait", "trait"),
    ("I", "bitwidth"),
    ("InputAddressIsCombinationOf", "allowedCombinationList inputArgList"),
    ("InputMatchesTypes", "allowedTypeList inputArgList"),
    ("Interface", "baseInterfaces cppClassName cppInterfaceName cppNamespace description \
        extraClassDeclaration extraClassOf extraSharedClassDeclaration methods"),
    ("InterfaceMethod", "arguments body defaultBody description name returnType"),
    ("InterfaceTrait", "extraTraitClassDeclaration"),
    ("MixedContainerType", "elementType getElementTypesCall"),
    ("NamedEnumProp", "mnemonic"),
    ("NamedEnumPropWithAttrForm", "mnemonic"),
    ("NativeCodeCall", "expression numReturns"),
    ("NativeOpTrait", "dependentTraits"),
    ("NativeTrait", "cppNamespace extraConcreteClassDeclaration \
        extraConcreteClassDefinition trait"),
    ("NormalizeIndex", "ret"),
    ("Op", "arguments assemblyFormat builders cppNamespace description \
        extraClassDeclaration extraClassDefinition hasCanonicalizeMethod hasCanonicalizer \
        hasCustomAssemblyFormat hasCustomPropertiesPrinter hasFolder hasRegionVerifier hasVerifier \
        opDialect opDocGroup opName parser printer regions results skipDefaultBuilders successors \
        summary traits useCustomPropertiesEncoding verifier"),
    ("OpBuilder", "body dagParams"),
    ("OpDocGroup", "description summary"),
    ("OpInterfaceTrait", "dependentTraits verify verifyWithRegions"),
    ("OpVariable", "constraint decorators summary"),
    ("Option", "additionalOptFlags argument cppName defaultValue description type"),
    ("Optional", "baseType"),
    ("ParamNativeOpTrait", "dependentTraits"),
    ("PassBase", "argument baseClass constructor dependentDialects description options \
        statistics summary"),
    ("Pattern", "benefitDelta constraints resultPatterns sourcePattern supplementalPatterns"),
    ("PredOpTrait", "dependentTraits"),
    ("PredTrait", "predicate summary"),
    ("PropConstraint", "interfaceType"),
    ("Property", "assignToStorage baseProperty convertFromAttribute convertFromStorage \
        convertToAttribute defaultValue description hashProperty interfaceType optionalParser \
        parser predicate printer readFromMlirBytecode storageType storageTypeValueOverride summary \
        writeToMlirBytecode"),
    ("Resource", "name parameters"),
    ("Results", "results"),
    ("SI", "bitwidth"),
    ("SameBuildabilityAs", "builderCall"),
    ("ShapedTypeMatchesElementCountAndTypes", "elements shaped"),
    ("SideEffect", "baseEffectName cppNamespace effect effectOnFullRegion interfaceTrait \
        parameters resource stage"),
    ("SideEffectsTraitBase", "baseEffectName effects"),
    ("SizedRegion", "blocks"),
    ("Statistic", "cppName description name"),
    ("StrFunc", "result"),
    ("StructAttr", "className dialect fields"),
    ("StructFieldAttr", "name type"),
    ("SubstLeaves", "pattern replacement"),
    ("TraitList", "traits"),
    ("Type", "builderCall description"),
    ("TypeConstraint", "cppClassName cppFunctionName cppType"),
    ("TypeDef", "cppClassName cppType typeName"),
    ("TypedArrayAttrBase", "elementAttr"),
    ("TypesMatchWith", "lhs rhs transformer"),
    ("UI", "bitwidth"),
    ("Variadic", "baseType minSize"),
    ("VariadicOfVariadic", "segmentAttrName"),
    ("_bitSymbolsToValue", "value"),
    ("_makePropStorage", "ret"),
    ("_makeStorageWrapperPred", "ret"),
    ("_namedEnumPropFields", "optionalParser parser printer"),
    ("_snakeCaseHelper", "idx ret"),
    ("_symbolToValue", "value"),
    ("firstCharToUpper", "ret"),
    ("snakeCaseToCamelCase", "ret"),
];

#[test]
fn the_classes_are_sorted() {
    assert!(KNOWN.is_sorted_by_key(|&(name, _)| name));
}
