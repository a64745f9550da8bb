//! The types that ODS's fields must have. Readers take an absent or unset field for an empty one,
//! so a value of another type is refused before they run.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Error};
use crate::records::{Dag, Field, FromValue, Record, Records, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Needed {
    Text,
    Number,
    Def,
    Dag,
    Texts,
    Defs,
}

/// Each class, and those of its fields that are read as one type in every MLIR release.
#[rustfmt::skip]
const FIELDS: &[(&str, Needed, &str)] = {
    use Needed::*;
    &[
        ("AllMatchSameOperatorTrait AllTypesMatch", Texts, "values"),
        ("Array", Text, "cBuilder cGetter knownSizeRef"),
        ("Attr", Text, "constBuilderCall convertFromStorage defaultValue returnType storageType"),
        ("Attr", Number, "isOptional"),
        ("Attr", Def, "baseAttr valueType"),
        ("AttrDef TypeDef", Text, "assemblyFormat attrName cppBaseClassName cppClassName description \
            extraClassDeclaration extraClassDefinition mnemonic storageClass storageNamespace summary typeName"),
        ("AttrDef TypeDef", Number, "genAccessors genMnemonicAlias genStorageClass genVerifyDecl \
            hasCustomAssemblyFormat hasStorageCustomConstructor skipDefaultBuilders"),
        ("AttrDef TypeDef Op", Defs, "builders"),
        ("AttrDef TypeDef Op TraitList", Defs, "traits"),
        ("AttrOrTypeBuilder OpBuilder", Text, "body odsCppDeprecated returnType"),
        ("AttrOrTypeBuilder", Number, "hasInferredContextParam"),
        ("AttrOrTypeParameter", Text, "allocator comparator convertFromStorage cppAccessorType \
            cppStorageType defaultValue parser printer summary syntax"),
        ("Bytecode DialectAttrOrType", Text, "cBuilder cGetter cParser cPrinter cType printerPredicate"),
        ("CArg", Text, "defaultValue"),
        ("CPred", Text, "predExpr"),
        ("Clause", Text, "enumClauseValue"),
        ("Clause", Defs, "allowedClauseValues"),
        ("ClauseVal EnumVal", Number, "isUserValue"),
        ("CombinedPred", Def, "kind"),
        ("CombinedPred", Defs, "children"),
        ("Concat", Text, "prefix suffix"),
        ("ConstantAttr", Def, "attr"),
        ("ConstantAttr ConstantProp", Text, "value"),
        ("Constraint", Text, "cppFunctionName description summary"),
        ("Constraint PredTrait", Def, "predicate"),
        ("DeclareInterfaceMethods", Texts, "alwaysOverriddenMethods"),
        ("Deprecated", Text, "odsDeprecated"),
        ("DerivedAttr", Text, "body"),
        ("Dialect", Text, "cppNamespace description extraClassDeclaration name summary"),
        ("Dialect", Number, "hasCanonicalizer hasConstantMaterializer hasNonDefaultDestructor \
            hasOperationAttrVerify hasOperationInterfaceFallback hasRegionArgAttrVerify \
            hasRegionResultAttrVerify isExtensible useDefaultAttributePrinterParser \
            useDefaultTypePrinterParser usePropertiesForAttributes"),
        ("Dialect", Number, "useStrictPropertiesInAssemblyFormat"),
        ("Dialect", Dag, "discardableAttrs"),
        ("Dialect PassBase", Texts, "dependentDialects"),
        ("DialectAttr DialectType", Def, "dialect"),
        ("DialectAttributes DialectTypes", Text, "dialect"),
        ("EnumAttr EnumParameter EnumProp", Def, "enum"),
        ("EnumAttrParameter", Def, "attr dialect"),
        ("EnumAttrCaseInfo EnumCase", Text, "str symbol"),
        ("EnumAttrCaseInfo EnumCase", Number, "value"),
        ("EnumAttrInfo EnumInfo", Text, "className cppNamespace maxEnumValFnName separator \
            specializedAttrClassName stringToSymbolFnName summary symbolToStringFnName \
            symbolToStringFnRetType underlyingToSymbolFnName underlyingType"),
        ("EnumAttrInfo EnumInfo", Number, "bitwidth genSpecializedAttr printBitEnumPrimaryGroups printBitEnumQuoted"),
        ("EnumAttrInfo EnumInfo", Def, "baseAttrClass"),
        ("EnumAttrInfo EnumInfo", Defs, "enumerants"),
        ("Interface", Text, "cppClassName cppInterfaceName cppNamespace description extraClassDeclaration \
            extraClassOf extraSharedClassDeclaration extraTraitClassDeclaration verify"),
        ("Interface", Number, "verifyWithRegions"),
        ("Interface", Defs, "baseInterfaces methods"),
        ("InterfaceMethod", Text, "body defaultBody description name returnType"),
        ("InterfaceMethod", Dag, "arguments"),
        ("LLVM_CEnumAttr LLVM_EnumAttr", Text, "llvmClassName"),
        ("LLVM_EnumAttr", Defs, "unsupported"),
        ("LLVM_EnumAttrCase", Text, "llvmEnumerant"),
        ("LLVM_OpBase", Text, "llvmBuilder"),
        ("NativeCodeCall", Text, "expression"),
        ("NativeCodeCall", Number, "numReturns"),
        ("Op", Text, "assemblyFormat cppNamespace description extraClassDeclaration extraClassDefinition summary"),
        ("Op", Number, "hasCanonicalizeMethod hasCanonicalizer hasCustomAssemblyFormat hasFolder \
            hasRegionVerifier hasVerifier skipDefaultBuilders useCustomPropertiesEncoding"),
        ("Op", Number, "hasCustomPropertiesPrinter"),
        ("Op", Def, "opDocGroup"),
        ("OpDocGroup OpVariable PredTrait", Text, "description summary"),
        ("OpVariable", Def, "constraint"),
        ("OpVariable", Defs, "decorators"),
        ("Option", Text, "additionalOptFlags argument cppName defaultValue description type"),
        ("Optional Variadic", Def, "baseType"),
        ("PassBase", Text, "argument baseClass constructor description summary"),
        ("PassBase", Defs, "options statistics"),
        ("Property", Text, "assignToStorage convertFromAttribute convertFromStorage convertToAttribute \
            defaultValue hashProperty interfaceType optionalParser parser printer readFromMlirBytecode \
            storageType storageTypeValueOverride writeToMlirBytecode"),
        ("Property", Def, "baseProperty"),
        ("ShapedTypeMatchesElementCountAndTypes", Text, "elements shaped"),
        ("SideEffect SideEffectsTraitBase", Text, "baseEffectName cppNamespace effect interfaceTrait resource"),
        ("SideEffect", Text, "parameters"),
        ("SideEffect", Number, "effectOnFullRegion stage"),
        ("SideEffectsTraitBase", Defs, "effects"),
        ("Statistic", Text, "cppName description name"),
        ("SubstLeaves", Text, "pattern replacement"),
        ("Trait", Text, "cppNamespace extraConcreteClassDeclaration extraConcreteClassDefinition trait"),
        ("Trait", Defs, "dependentTraits"),
        ("TypeConstraint", Text, "builderCall cppClassName cppType segmentAttrName"),
        ("TypesMatchWith", Text, "lhs rhs transformer"),
    ]
};

/// Refuses records that ODS cannot read: too large ones, and each field of the wrong type.
pub(crate) fn check(records: &Records) -> Result<(), Error> {
    records.check_expanded_size()?;
    let mut rules: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for &(classes, needed, fields) in FIELDS {
        for field in fields.split_ascii_whitespace() {
            rules.entry(field).or_default().push((field, (classes, needed)));
        }
    }
    // Defs share few layouts, and in those nearly every field is declared with a type that fits.
    let (mut doubts_by_layout, mut doubts_by_field) = (FxHashMap::default(), FxHashMap::default());
    let mut errors = Vec::new();
    for def in records.defs_in_order() {
        let doubts = doubts_by_layout.entry(def.layout()).or_insert_with(|| {
            let mut doubts = Vec::new();
            for field in def.fields() {
                doubts.extend_from_slice(
                    doubts_by_field.entry(field.declaration()).or_insert_with(|| {
                        let rules = rules.get(field.name()).into_iter().flatten().copied();
                        Vec::from_iter(rules.filter(|(_, (_, needed))| !needed.is_declared(field)))
                    }),
                );
            }
            doubts
        });
        for &(field, (classes, needed)) in doubts.iter() {
            if classes.split(' ').any(|class| def.is_a(class)) {
                errors.extend(needed.error(def, field));
            }
        }
    }
    errors.dedup();
    Error::if_any(errors)
}

/// The first mistyped field of a def that stands in for one of `class` without deriving from it.
pub(crate) fn error_as(class: &str, def: Record) -> Option<Diagnostic> {
    let mut rules = FIELDS.iter().filter(|rule| rule.0 == class && !def.is_a(class));
    rules.find_map(|(_, needed, fields)| fields.split(' ').find_map(|it| needed.error(def, it)))
}

impl Needed {
    fn is_declared(self, field: Field) -> bool {
        match field.ty().kind() {
            TypeKind::String => self == Needed::Text,
            TypeKind::Bit | TypeKind::Int => self == Needed::Number,
            TypeKind::Record(_) => self == Needed::Def,
            TypeKind::Dag => self == Needed::Dag,
            TypeKind::List(element) => matches!(
                (self, element.kind()),
                (Needed::Texts, TypeKind::String) | (Needed::Defs, TypeKind::Record(_))
            ),
            TypeKind::Bits(_) => false,
        }
    }

    fn error(self, def: Record, field: &str) -> Option<Diagnostic> {
        fn unless<'r, T: FromValue<'r>>(def: Record<'r>, field: &str) -> Option<Diagnostic> {
            def.field(field).filter(|it| !it.value().is_unset())?;
            def.get::<T>(field).err()
        }
        match self {
            Needed::Text => unless::<&str>(def, field),
            Needed::Number => unless::<i64>(def, field),
            Needed::Def => unless::<Record>(def, field),
            Needed::Dag => unless::<Dag>(def, field),
            Needed::Texts => unless::<Vec<&str>>(def, field),
            Needed::Defs => unless::<Vec<Record>>(def, field),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use regex::Regex;

    use super::FIELDS;
    use super::Needed::*;

    /// The readers of these report a wrong type themselves. Only MLIR 14 gives `verifier` a meaning.
    const UNLISTED: &str = "addBenefit benefitDelta dagParams elemT elems opDialect opName \
        resultPatterns sourcePattern supplementalPatterns verifier";
    /// Names that are only spelled like fields.
    const NO_FIELDS: &str = "getImpl getOperation inferReturnTypes operandSegmentSizes \
        replaceWithValue resultSegmentSizes";

    /// The code in a folder that can call [`Fields`](crate::ods::reading::accessors::Fields).
    fn readers(folder: &Path) -> String {
        let read = |entry: std::io::Result<std::fs::DirEntry>| match entry.unwrap().path() {
            path if path.is_dir() => readers(&path),
            path => {
                let text = std::fs::read_to_string(path).unwrap();
                let imports = |code: &&str| code.contains("accessors::") && code.contains("Fields");
                let code = text.split("#[cfg(test)]").next().filter(imports);
                code.unwrap_or_default().to_owned()
            }
        };
        folder.read_dir().unwrap().map(read).collect()
    }

    fn has(words: &str, word: &str) -> bool {
        words.split(' ').any(|it| it == word)
    }

    #[test]
    fn every_field_that_is_read_has_its_type_listed() {
        let code = readers(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ods"));
        // A name that reaches its reader through a variable is known by its camel case.
        let call = r#"\.(text|code|flag|def|list|read)(?:::<[^(]*>)?\("([a-z][A-Za-z]*)"\)"#;
        let pattern = Regex::new(&format!(r#"{call}|()"([a-z]+[A-Z][A-Za-z]*)""#)).unwrap();
        let reads: Vec<[&str; 2]> =
            Vec::from_iter(pattern.captures_iter(&code).map(|found| found.extract().1));
        assert!(reads.contains(&["flag", "hasFolder"]) && reads.contains(&["", "baseAttr"]));
        let is_missing = |&[method, field]: &[&str; 2]| {
            let types: &[_] = match method {
                "text" | "code" => &[Text],
                "flag" => &[Number],
                "def" => &[Def],
                "list" => &[Texts, Defs],
                _ => &[Text, Number, Def, Dag, Texts, Defs],
            };
            let is_listed = FIELDS.iter().any(|rule| types.contains(&rule.1) && has(rule.2, field));
            !is_listed && !has(UNLISTED, field) && !has(NO_FIELDS, field)
        };
        assert_eq!(Vec::from_iter(reads.into_iter().filter(is_missing)), [[""; 2]; 0]);
    }
}
