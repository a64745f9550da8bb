//! Telling the class of an attribute or type by how MLIR prints it, which works in every host.

use crate::ods::attr_type::Def;

/// A class, and a regular expression for the start of its text, in the syntax that Python and
/// Julia share. If the expression has a group, only that part of the text is wanted.
#[derive(Clone)]
pub(crate) struct Class {
    pub name: String,
    pub pattern: String,
}

/// What cannot follow a keyword.
pub(super) const KEYWORD_END: &str = r"(?![\w$.])";

const BUILTIN: &[(&str, &str)] = &[
    ("AffineMapAttr", "affine_map<"),
    ("ArrayAttr", r"\["),
    ("BoolAttr", "(?:true|false)$"),
    ("DenseElementsAttr", "dense<"),
    ("DenseFPElementsAttr", "dense<"),
    ("DenseIntElementsAttr", "dense<"),
    ("DictionaryAttr", r"\{"),
    ("FlatSymbolRefAttr", r#"@(?:"[^"]*"|[^:"]*)$"#),
    ("FloatAttr", r"-?\d\S* : [bt]?f\d"),
    ("IntegerAttr", r"(?:true|false|-?\d+ : (?:[su]?i\d+|index))$"),
    ("StringAttr", "\""),
    ("SymbolRefAttr", "@"),
    ("UnitAttr", "unit$"),
    ("ComplexType", "complex<"),
    ("FunctionType", r"\("),
    ("IndexType", "index$"),
    ("IntegerType", r"[su]?i\d+$"),
    ("MemRefType", r"memref<(?!\*)"),
    ("RankedTensorType", r"tensor<(?!\*)"),
    ("TupleType", "tuple<"),
    ("VectorType", "vector<"),
];

impl Class {
    /// MLIR prints `#dialect.mnemonic<...>` where it can, and otherwise `#dialect<mnemonic ...>`.
    pub(super) fn of_def(def: &Def, mnemonic: &str) -> Self {
        let (sigil, dialect) = (def.kind.pick('#', '!'), escape(def.dialect.name()));
        let pattern = format!("{sigil}{dialect}[.<]{}{KEYWORD_END}", escape(mnemonic));
        Class { name: def.cpp_class().to_owned(), pattern }
    }

    pub(super) fn builtin(name: &str) -> Option<Self> {
        let &(name, pattern) = BUILTIN.iter().find(|it| it.0 == name)?;
        Some(Class { name: name.to_owned(), pattern: pattern.to_owned() })
    }

    /// The elements of an `array<element: ...>`.
    pub(super) fn dense_array(name: &str, element: &str) -> Self {
        Class { name: name.to_owned(), pattern: format!("array<{element}(?:: (.*))?>$") }
    }

    /// The case that an attribute of this class has between its brackets.
    pub(super) fn inside(self) -> Self {
        Class { pattern: self.pattern + r#"[ <(\[]*"?(.*?)"?[ >)\]]*$"#, ..self }
    }
}

/// A regular expression for just this text.
pub(super) fn escape(text: &str) -> String {
    let special = |c: char| r"\.+*?()|[]{}^$".contains(c).then_some('\\');
    text.chars().flat_map(|c| special(c).into_iter().chain([c])).collect()
}
