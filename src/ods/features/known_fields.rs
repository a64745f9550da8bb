//! The fields that tdr knows in the base classes of MLIR 14 to 24.

/// Each class that a generator reads, with the fields that it adds to those of the others here.
/// A field belongs here once the generators heed it, or are sure to need nothing of it.
#[rustfmt::skip]
pub(super) const KNOWN: &[(&str, &str)] = &[
    ("Array", "cBuilder cGetter elemT"),
    ("Attr", "baseAttr constBuilderCall convertFromStorage cppNamespace defaultValue description \
        isOptional returnType storageType valueType"),
    ("AttrConstraint", "cppFunctionName"),
    ("AttrDef", "attrName cppClassName cppType dialect typeBuilder"),
    ("AttrInterface", ""),
    ("AttrOrTypeBuilder", "body dagParams hasInferredContextParam returnType"),
    ("AttrOrTypeDef", "assemblyFormat builders cppBaseClassName description \
        extraClassDeclaration extraClassDefinition genAccessors genMnemonicAlias genStorageClass \
        genVerifyDecl hasCustomAssemblyFormat hasStorageCustomConstructor mnemonic parameters parser \
        printer skipDefaultBuilders storageClass storageNamespace traits"),
    ("AttrOrTypeParameter", "allocator comparator convertFromStorage cppAccessorType \
        cppStorageType cppType defaultValue isOptional parser printer summary syntax"),
    ("BitEnumBase", "printBitEnumPrimaryGroups printBitEnumQuoted separator validBits"),
    ("BuildableType", "builderCall"),
    ("Bytecode", "cBuilder cGetter cParser cPrinter cType printerPredicate"),
    ("CArg", "defaultValue type"),
    ("CPred", "predExpr"),
    ("CombinedPred", "children kind"),
    ("CompositeBytecode", ""),
    ("Constraint", "predicate summary"),
    ("DeclareInterfaceMethods", "alwaysOverriddenMethods"),
    ("DerivedAttr", "body"),
    ("Dialect", "cppNamespace dependentDialects description discardableAttrs emitAccessorPrefix \
        extraClassDeclaration hasCanonicalizer hasConstantMaterializer hasNonDefaultDestructor \
        hasOperationAttrVerify hasOperationInterfaceFallback hasRegionArgAttrVerify \
        hasRegionResultAttrVerify isExtensible name summary useDefaultAttributePrinterParser \
        useDefaultTypePrinterParser useFoldAPI usePropertiesForAttributes \
        useStrictPropertiesInAssemblyFormat"),
    ("DialectAttrOrType", "cType members postProcess"),
    ("DialectAttributes", "dialect elems"),
    ("DialectInterface", "dependentTraits verify verifyWithRegions"),
    ("DialectTypes", "dialect elems"),
    ("EnumAttr", "enum"),
    ("EnumAttrInfo", "baseAttrClass className cppType enumerants genSpecializedAttr \
        maxEnumValFnName parameterParser parameterPrinter specializedAttrClassName stringToSymbolFnName \
        symbolToStringFnName symbolToStringFnRetType underlyingToSymbolFnName underlyingType"),
    ("EnumCase", "str symbol value width"),
    ("EnumInfo", "bitwidth className cppNamespace cppType description enumerants \
        maxEnumValFnName stringToSymbolFnName summary symbolToStringFnName symbolToStringFnRetType \
        underlyingToSymbolFnName underlyingType"),
    ("GenInternalTrait", "trait"),
    ("IntEnum", ""),
    ("Interface", "baseInterfaces cppClassName cppInterfaceName cppNamespace description \
        extraClassDeclaration extraClassOf extraSharedClassDeclaration methods"),
    ("InterfaceMethod", "arguments body defaultBody description name returnType"),
    ("InterfaceTrait", "extraTraitClassDeclaration"),
    ("NativeCodeCall", "expression numReturns"),
    ("NativeTrait", "cppNamespace extraConcreteClassDeclaration extraConcreteClassDefinition \
        trait"),
    ("Op", "arguments assemblyFormat builders cppNamespace description extraClassDeclaration \
        extraClassDefinition hasCanonicalizeMethod hasCanonicalizer hasCustomAssemblyFormat \
        hasCustomPropertiesPrinter hasFolder hasRegionVerifier hasVerifier opDialect opDocGroup opName \
        parser printer regions results skipDefaultBuilders successors summary traits \
        useCustomPropertiesEncoding verifier"),
    ("OpBuilder", "body dagParams"),
    ("OpDocGroup", "description summary"),
    ("OpInterface", "dependentTraits verify verifyWithRegions"),
    ("OpVariable", "constraint decorators summary"),
    ("Option", "additionalOptFlags argument cppName defaultValue description type"),
    ("Optional", "baseType"),
    ("PassBase", "argument baseClass constructor dependentDialects description options \
        statistics summary"),
    ("Pattern", "benefitDelta constraints resultPatterns sourcePattern supplementalPatterns"),
    ("Pred", ""),
    ("PredTrait", "predicate summary"),
    ("PropConstraint", "interfaceType"),
    ("Property", "assignToStorage baseProperty convertFromAttribute convertFromStorage \
        convertToAttribute defaultValue description hashProperty interfaceType optionalParser parser \
        predicate printer readFromMlirBytecode storageType storageTypeValueOverride summary \
        writeToMlirBytecode"),
    ("Region", ""),
    ("Resource", "name parameters"),
    ("SideEffect", "baseEffectName cppNamespace effect effectOnFullRegion interfaceTrait \
        parameters resource stage"),
    ("SideEffectsTraitBase", "baseEffectName dependentTraits effects verify verifyWithRegions"),
    ("Statistic", "cppName description name"),
    ("Successor", ""),
    ("Trait", ""),
    ("TraitList", "traits"),
    ("Type", "builderCall description"),
    ("TypeConstraint", "cppClassName cppFunctionName cppType"),
    ("TypeDef", "cppClassName cppType dialect typeName"),
    ("TypeInterface", ""),
    ("Variadic", "baseType minSize"),
    ("VariadicOfVariadic", "segmentAttrName"),
];
