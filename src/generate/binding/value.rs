//! What kind of value a C++ type holds, as far as its spelling and the records tell.

use rustc_hash::FxHashMap;

use crate::ods::attr_type::{Def, Kind as DefKind};
use crate::ods::text::naming::namespace_parts;
use crate::ods::{AttrConstraint, Enum, Interface, InterfaceKind, TypeConstraint};
use crate::order::Order;
use crate::records::{Record, Records};

/// Arrays and optionals that nest deeper than this are of no known kind.
const MAX_DEPTH: usize = 8;

/// A C++ type and its kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value<'r> {
    /// As it was written, without `const` and `&`.
    pub cpp_type: &'r str,
    pub kind: ValueKind<'r>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ValueKind<'r> {
    Bool,
    Integer(Integer),
    /// A `float` or a `double`, by its width.
    Float(u32),
    String,
    Enum(Enum<'r>),
    ApInt,
    ApFloat,
    /// With the def of its class, if the input has it: an `AttrDef`, or an enum whose class is a
    /// kind of `IntegerAttr`.
    Attribute(Option<Record<'r>>),
    /// With the `TypeDef` of its class, if the input has it.
    Type(Option<Record<'r>>),
    AffineMap,
    Array(Box<Value<'r>>),
    /// A `std::optional`.
    Optional(Box<Value<'r>>),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Integer {
    /// Its name in C.
    pub name: &'static str,
    /// On a 64-bit Unix.
    pub width: u32,
    pub is_signed: bool,
}

/// The names of signed integers, those of their unsigned partners, and their width.
#[rustfmt::skip]
const INTEGERS: &[(&str, &str, u32)] = &[
    ("int8_t", "uint8_t", 8), ("int16_t", "uint16_t", 16), ("int32_t", "uint32_t", 32),
    ("int64_t", "uint64_t", 64), ("intptr_t", "uintptr_t", 64), ("ptrdiff_t", "size_t", 64),
    ("char", "unsigned char", 8), ("signed char", "unsigned char", 8),
    ("short", "unsigned short", 16), ("int", "unsigned", 32), ("long", "unsigned long", 64),
    ("long long", "unsigned long long", 64),
];

/// MLIR's own classes, which a dialect can name without including their records. The names of its
/// other attribute classes end in `Attr`.
const BUILTIN_ATTRIBUTES: &str = "Attribute CallSiteLoc FileLineColLoc FileLineColRange FusedLoc \
    NameLoc OpaqueLoc UnknownLoc DataLayoutEntryInterface DataLayoutSpecInterface \
    TargetDeviceSpecInterface TargetSystemSpecInterface";
const BUILTIN_TYPES: &str = "Type BaseMemRefType ComplexType FloatType FunctionType GraphType \
    IndexType IntegerType MemRefType NoneType OpaqueType RankedTensorType ShapedType TensorType \
    TupleType UnrankedMemRefType UnrankedTensorType VectorType BFloat16Type Float16Type \
    Float32Type Float64Type Float80Type Float128Type FloatTF32Type";

/// The C++ classes and enums that the records name, by their full names.
pub(crate) struct CppNames<'r> {
    kinds: FxHashMap<String, ValueKind<'r>>,
    /// The enums that have a namespace of their own, by their names without that one. A dialect
    /// imports such an enum, as `LLVM` does `cconv::CConv`. Two of one name give `None`.
    imported: FxHashMap<String, Option<Enum<'r>>>,
}

impl<'r> CppNames<'r> {
    pub fn new(inputs: &[&'r Records]) -> Self {
        let (mut names, mut imported) = (FxHashMap::default(), FxHashMap::default());
        let mut add = |name: &str, kind: ValueKind<'r>| {
            names.entry(path(name)).or_insert(kind);
        };
        // A definition says more than a mention does, so all definitions come first.
        let mut bases = Vec::new();
        for &records in inputs {
            for kind in [DefKind::Attr, DefKind::Type] {
                let class = |def| kind.pick(ValueKind::Attribute(def), ValueKind::Type(def));
                for def in Def::all(records, kind).flatten() {
                    add(&def.cpp_name(), class(Some(def.record())));
                    let base = full_name(def.cpp_base_class(), def.dialect.cpp_namespace());
                    bases.push((base, class(None)));
                }
            }
            for enumeration in Enum::all(records) {
                add(&enumeration.cpp_type(), ValueKind::Enum(enumeration));
                if let Some((outer, _)) = path(enumeration.cpp_namespace()).rsplit_once("::") {
                    let name = format!("{outer}::{}", enumeration.name());
                    let known: &mut Option<Enum> =
                        imported.entry(name).or_insert(Some(enumeration));
                    known.take_if(|it| it.cpp_type() != enumeration.cpp_type());
                }
                if let Some((class, _)) = enumeration.attribute_class() {
                    let kind = ValueKind::Attribute(Some(enumeration.record()));
                    add(&format!("{}::{class}", enumeration.cpp_namespace()), kind);
                }
            }
        }
        bases.into_iter().for_each(|(name, kind)| add(&name, kind));
        for &records in inputs {
            for interface in records.defs_of("Interface").filter_map(Interface::of) {
                match interface.kind() {
                    InterfaceKind::Attr => add(&interface.cpp_name(), ValueKind::Attribute(None)),
                    InterfaceKind::Type => add(&interface.cpp_name(), ValueKind::Type(None)),
                    _ => {}
                }
            }
            for constraint in records.defs_of("Attr").filter_map(AttrConstraint::of) {
                add(constraint.storage_type(), ValueKind::Attribute(None));
            }
            for constraint in records.defs_of("TypeConstraint").filter_map(TypeConstraint::of) {
                add(constraint.cpp_type(), ValueKind::Type(None));
            }
        }
        let builtins = [
            (BUILTIN_ATTRIBUTES, ValueKind::Attribute(None)),
            (BUILTIN_TYPES, ValueKind::Type(None)),
        ];
        for (list, kind) in builtins {
            list.split(' ').for_each(|name| add(&format!("mlir::{name}"), kind.clone()));
        }
        CppNames { kinds: names, imported }
    }

    /// What `cpp_type` means where it is written in the C++ namespace `namespace`.
    pub fn value(&self, cpp_type: &'r str, namespace: &str) -> Value<'r> {
        self.nested(cpp_type, namespace, 0)
    }

    fn nested(&self, cpp_type: &'r str, namespace: &str, depth: usize) -> Value<'r> {
        let cpp_type = without_qualifiers(cpp_type);
        let kind = match cpp_type.strip_suffix('>').and_then(|it| it.split_once('<')) {
            None => self.named(cpp_type, namespace),
            Some(_) if depth == MAX_DEPTH => ValueKind::Other,
            Some((template, arguments)) => {
                let element = || self.nested(first_argument(arguments), namespace, depth + 1);
                match library_name(template).as_str() {
                    "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" => {
                        ValueKind::Array(element().into())
                    }
                    "optional" | "Optional" => ValueKind::Optional(element().into()),
                    "SmallString" => ValueKind::String,
                    "TypedArrayAttr" | "DenseArrayAttrImpl" => ValueKind::Attribute(None),
                    _ => ValueKind::Other,
                }
            }
        };
        Value { cpp_type, kind }
    }

    fn named(&self, cpp_type: &str, namespace: &str) -> ValueKind<'r> {
        let name = path(cpp_type);
        // C++ looks in each enclosing namespace. Dialects outside `mlir` import that one's names.
        let scopes = Vec::from_iter(namespace_parts(namespace));
        let depth = if cpp_type.starts_with("::") { 0 } else { scopes.len() };
        let enclosing = (0..=depth).rev().map(|depth| scopes[..depth].join("::"));
        let mut candidates = enclosing.chain(["mlir".to_owned()]);
        if let Some(kind) =
            candidates.find_map(|it| self.kinds.get(&path(&format!("{it}::{name}"))))
        {
            return kind.clone();
        }
        match library_name(cpp_type).as_str() {
            "bool" => ValueKind::Bool,
            "float" => ValueKind::Float(32),
            "double" => ValueKind::Float(64),
            "StringRef" | "string" | "string_view" | "Twine" => ValueKind::String,
            "APInt" => ValueKind::ApInt,
            "APFloat" => ValueKind::ApFloat,
            "AffineMap" => ValueKind::AffineMap,
            "TypeRange" => {
                let element = Value { cpp_type: "::mlir::Type", kind: ValueKind::Type(None) };
                ValueKind::Array(element.into())
            }
            // Many enums end in `Type`, so that ending alone says nothing.
            _ if name.ends_with("Attr") || name.ends_with("AttrInterface") => {
                ValueKind::Attribute(None)
            }
            _ if name.ends_with("TypeInterface") => ValueKind::Type(None),
            short => integer(short).map(ValueKind::Integer).unwrap_or_else(|| {
                // The namespace `mlir` holds whole dialects, and imports none of their enums.
                let own = self.imported.get(&format!("{}::{name}", path(namespace)));
                let own = own.copied().flatten().filter(|_| scopes != ["mlir"]);
                own.map_or(ValueKind::Other, ValueKind::Enum)
            }),
        }
    }
}

impl Value<'_> {
    /// Whether it is or holds a value of no known kind.
    pub fn has_other(&self) -> bool {
        match &self.kind {
            ValueKind::Array(inner) | ValueKind::Optional(inner) => inner.has_other(),
            kind => *kind == ValueKind::Other,
        }
    }
}

/// `a::b` for `:: a :: b`.
pub(crate) fn path(name: &str) -> String {
    Vec::from_iter(namespace_parts(name)).join("::")
}

/// The name without the namespace of the standard library, LLVM or MLIR.
pub(crate) fn library_name(name: &str) -> String {
    let is_library = |part: &&str| ["std", "llvm", "mlir"].contains(part);
    Vec::from_iter(namespace_parts(name).skip_while(is_library)).join("::")
}

/// Where a class is likeliest to be that is called `name` inside `namespace`.
fn full_name(name: &str, namespace: &str) -> String {
    let scopes = Vec::from_iter(namespace_parts(namespace));
    let depth = match name.split_once("::") {
        Some((first, _)) => scopes.iter().rposition(|scope| *scope == first).unwrap_or(0),
        None => scopes.len(),
    };
    format!("{}::{name}", scopes[..depth].join("::"))
}

fn without_qualifiers(cpp_type: &str) -> &str {
    let text = cpp_type.trim().trim_end_matches('&').trim_end();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let text = text.strip_suffix("const").filter(|it| !it.ends_with(is_word)).unwrap_or(text);
    // The `const` of a pointer's target is part of the type.
    let leading = text.strip_prefix("const").filter(|it| !it.starts_with(is_word));
    leading.filter(|it| !it.trim_end().ends_with('*')).unwrap_or(text).trim()
}

fn first_argument(arguments: &str) -> &str {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    };
    arguments.split(is_separator).next().unwrap_or(arguments)
}

fn integer(name: &str) -> Option<Integer> {
    let mut words = Vec::from_iter(name.split_whitespace());
    // `signed` and `int` add nothing to other words, as in `signed long int`.
    if !words.contains(&"char") {
        words.iter_mut().filter(|word| **word == "signed").for_each(|word| *word = "int");
    }
    words.dedup_by(|a, b| *a == "int" && *b == "int");
    if words.len() > 1 {
        words.retain(|word| *word != "int");
    }
    words.order_by_key(|word| !word.ends_with("signed"));
    let name = words.join(" ");
    INTEGERS.iter().find_map(|&(signed, unsigned, width)| {
        let name = [signed, unsigned].into_iter().find(|it| *it == name)?;
        Some(Integer { name, width, is_signed: name == signed })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(value: &Value) -> String {
        match &value.kind {
            ValueKind::Array(inner) => format!("[{}]", describe(inner)),
            ValueKind::Optional(inner) => format!("{}?", describe(inner)),
            ValueKind::Integer(it) => {
                format!("{}{}", if it.is_signed { 'i' } else { 'u' }, it.width)
            }
            ValueKind::Other => format!("other {}", value.cpp_type),
            kind => format!("{kind:?}"),
        }
    }

    #[test]
    fn spellings_of_one_type_have_one_kind() {
        let names = CppNames::new(&[]);
        let cases = [
            ("unsigned  int", "u32"),
            ("signed", "i32"),
            ("long unsigned int", "u64"),
            ("long long int", "i64"),
            ("::std::uint8_t", "u8"),
            ("const ::llvm::APInt &", "ApInt"),
            ("std::string const&", "String"),
            ("SmallVector<std::optional<size_t>, 4>", "[u64?]"),
            ("::llvm::ArrayRef< mlir::ShapedType >", "[Type(None)]"),
            ("other::RingAttr", "Attribute(None)"),
            ("ArrayRef<std::pair<int, int>>", "[other std::pair<int, int>]"),
            ("LevelType", "other LevelType"),
            ("const char *", "other const char *"),
            ("constant", "other constant"),
        ];
        for (cpp_type, expected) in cases {
            assert_eq!(describe(&names.value(cpp_type, "::my")), expected, "{cpp_type}");
        }
    }
}
