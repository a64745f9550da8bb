//! The names in C, after the pattern of `mlir-c`.

use crate::generate::binding::Scope;
use crate::ods::Dialect;
use crate::ods::attr_type::Kind;
use crate::ods::check::validity::identifier::is_keyword;
use crate::ods::text::naming::upper_camel;

/// Beside C++17's keywords: those of C and of later C++, macros of common headers and compilers,
/// and the types of `mlir-c` that an enum with the prefix `mlir` could meet.
const RESERVED: &str = "restrict typeof typeof_unqual concept requires consteval constinit \
    co_await co_return co_yield complex imaginary noreturn errno stdin stdout stderr linux unix \
    i386 interface near far small NULL EOF I MlirAttribute MlirBlock MlirContext MlirDialect \
    MlirIdentifier MlirLocation MlirModule MlirOperation MlirRegion MlirType MlirValue";

/// The names of one API. Each is given out once.
pub(super) struct Names {
    /// What a function's name starts with.
    prefix: String,
    /// What precedes the name of a class or enum. It is empty if the user chose the prefix.
    infix: String,
    dialect: String,
    scope: Scope,
}

impl Names {
    pub fn new(prefix: &str, dialect: Option<Dialect>) -> Self {
        let class =
            dialect.filter(|_| prefix.is_empty()).map(Dialect::cpp_class).unwrap_or_default();
        Names {
            prefix: if prefix.is_empty() { "mlir" } else { prefix }.to_owned(),
            infix: upper_camel(class.strip_suffix("Dialect").unwrap_or(&class)),
            dialect: dialect.map_or("", Dialect::name).to_owned(),
            scope: scope(),
        }
    }

    /// What tells this API from others in one program.
    pub fn tag(&self) -> String {
        format!("{}_{}", self.prefix, self.dialect)
    }

    /// `GPUObjectAttr` for `ObjectAttr`, and for `GPUObjectAttr` too.
    fn noun(&self, class: &str) -> String {
        let rest = class.strip_prefix(&self.infix).filter(|it| it.starts_with(char::is_uppercase));
        format!("{}{}", self.infix, upper_camel(rest.unwrap_or(class)))
    }

    /// Such as `mlirGPUObjectAttrGet`, for the verb `Get`.
    pub fn function(&mut self, class: &str, verb: &str) -> String {
        self.claim(&format!("{}{}{verb}", self.prefix, self.noun(class)))
    }

    /// Such as `mlirAttributeIsAGPUObjectAttr`.
    pub fn test(&mut self, kind: Kind, class: &str) -> String {
        let kind = kind.pick("Attribute", "Type");
        self.claim(&format!("{}{kind}IsA{}", self.prefix, self.noun(class)))
    }

    /// Such as `MlirGPUDimension`.
    pub fn enumeration(&mut self, name: &str) -> String {
        self.claim(&format!("{}{}", upper_camel(&self.prefix), self.noun(name)))
    }

    pub fn claim(&mut self, name: &str) -> String {
        self.scope.claim(&identifier(name))
    }
}

/// A scope for names that both C and C++ read.
pub(super) fn scope() -> Scope {
    let is_reserved = |name: &str| {
        is_keyword(name) || name.ends_with("_t") || RESERVED.split(' ').any(|it| it == name)
    };
    Scope::new(identifier, is_reserved)
}

/// `text` with an underscore for each character that C does not allow in a name.
pub(super) fn identifier(text: &str) -> String {
    let start = if text.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    start.to_owned() + &text.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
