//! The attributes and types that a dialect defines with `AttrDef` and `TypeDef`.
//!
//! ```no_run
//! # fn list(model: &tdr::ods::Model) {
//! for def in model.types() {
//!     let parameters: Vec<_> = def.parameters().iter().map(|it| it.cpp_type()).collect();
//!     println!("{}({})", def.cpp_class(), parameters.join(", "));
//! }
//! # }
//! ```

mod format;
mod format_parser;
mod parameter;

pub use super::format::{Literal, Whitespace};
pub use format::{Argument, Custom, Element, Group, Item, Variable};
pub(crate) use format::{first_spacing, has_space_before, is_integer, short_cpp_name};
pub use parameter::Parameter;

use super::reading::accessors::{Fields, qualified};
use super::{Builder, Constraint, Dialect, DialectHook, Enum, Features, Trait, traits};
use crate::diagnostic::{Diagnostic, Error};
use crate::order::Order;
use crate::records::{Record, Records};

/// Whether something is about attributes or about types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An `AttrDef`.
    Attr,
    /// A `TypeDef`.
    Type,
}

impl Kind {
    /// Gives the one of two values that belongs to this kind.
    pub(crate) fn pick<T>(self, for_attr: T, for_type: T) -> T {
        if self == Kind::Attr { for_attr } else { for_type }
    }

    /// The hooks that parse and print this kind, which a dialect can leave to the generator.
    pub(crate) fn syntax_hook(self) -> DialectHook {
        self.pick(DialectHook::AttributeSyntax, DialectHook::TypeSyntax)
    }
}

/// How the text after the mnemonic is parsed and printed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Syntax<'r> {
    /// There is none.
    None,
    /// By the user's C++.
    Custom,
    /// By an assembly format.
    Format(Vec<Element<'r>>),
}

/// An `AttrDef` or `TypeDef`, read as far as it can be.
#[derive(Debug)]
pub struct Def<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) kind: Kind,
    pub(crate) dialect: Dialect<'r>,
    pub(crate) parameters: Vec<Parameter<'r>>,
    pub(crate) traits: Vec<Trait<'r>>,
    pub(crate) builders: Vec<Builder<'r>>,
    pub(crate) syntax: Syntax<'r>,
    errors: Vec<Diagnostic>,
}

/// The wanted defs of one kind, or else all that is wrong with them.
pub(crate) fn defs<'r>(
    records: &'r Records,
    kind: Kind,
    is_wanted: impl Fn(&Def) -> bool,
) -> Result<Vec<Def<'r>>, Error> {
    let (defs, errors) = sift(Def::all(records, kind).filter(|it| it.iter().all(&is_wanted)));
    Error::if_any(errors).map(|()| defs)
}

/// The well-formed defs, and what is wrong with the others.
pub(super) fn sift<'r>(
    all: impl Iterator<Item = Result<Def<'r>, Diagnostic>>,
) -> (Vec<Def<'r>>, Vec<Diagnostic>) {
    let (mut defs, mut errors) = (Vec::new(), Vec::new());
    for read in all {
        match read {
            Ok(def) if def.errors.is_empty() => defs.push(def),
            Ok(def) => errors.extend(def.errors),
            Err(error) => errors.push(error),
        }
    }
    (defs, errors)
}

/// The constraints of the input file itself that ask for a C++ function, and its name.
pub(crate) fn named_constraints(records: &Records, kind: Kind) -> Vec<(&str, Constraint<'_>)> {
    let mut all = Vec::from_iter(records.defs_of(kind.pick("AttrConstraint", "TypeConstraint")));
    all.order_by(Record::cmp_numeric);
    all.into_iter()
        .filter_map(|record| Some((record.code("cppFunctionName")?, Constraint::new(record))))
        .filter(|(_, constraint)| constraint.record().is_in_input())
        .collect()
}

impl<'r> Def<'r> {
    /// The defs of one kind in the order they were defined. Only one without a dialect is an error.
    pub(crate) fn all(
        records: &'r Records,
        kind: Kind,
    ) -> impl Iterator<Item = Result<Self, Diagnostic>> {
        let mut found: Vec<_> = records.defs_of(kind.pick("AttrDef", "TypeDef")).collect();
        found.order_by_key(|record| record.def_id());
        found.into_iter().map(move |record| Def::read(record, kind))
    }

    pub(super) fn read(record: Record<'r>, kind: Kind) -> Result<Self, Diagnostic> {
        let mut errors = Vec::new();
        let dialect = Dialect::new(record.get("dialect")?);
        let parameters = parameter::read_all(record, kind, &mut errors);
        let has_parameters = errors.is_empty();
        let traits = traits::flatten(record, &mut errors);
        let builders = record.list("builders").into_iter().map(read_builder);
        let builders = builders.filter_map(|it| it.map_err(|it| errors.push(it)).ok()).collect();
        let syntax = Syntax::None;
        let mut def = Def { record, kind, dialect, parameters, traits, builders, syntax, errors };
        match def.read_syntax() {
            Ok(syntax) => def.syntax = syntax,
            // A fault in the parameters would only show again in the format.
            Err(error) => def.errors.extend(has_parameters.then_some(error)),
        }
        Ok(def)
    }

    fn read_syntax(&self) -> Result<Syntax<'r>, Diagnostic> {
        let fail = |fault: &str, hint: &str| {
            Err(self.record.error(format!("`{}` {fault}", self.record.name())).with_hint(hint))
        };
        let is_custom = self.record.flag("hasCustomAssemblyFormat");
        match (self.mnemonic(), self.assembly_format(), is_custom) {
            (None, None, false) => Ok(Syntax::None),
            (None, ..) => fail("has an assembly format but no mnemonic", "set `mnemonic`"),
            (_, Some(_), true) => fail(
                "has both `assemblyFormat` and `hasCustomAssemblyFormat`",
                "remove one of them",
            ),
            (_, None, true) => Ok(Syntax::Custom),
            (_, None, false) if self.parameters.is_empty() => Ok(Syntax::None),
            // MLIR 14 has no such flag, and takes a missing format for a hand-written one.
            (_, None, false) if self.record.field("hasCustomAssemblyFormat").is_none() => {
                Ok(Syntax::Custom)
            }
            (_, None, false) => fail(
                "has a mnemonic and parameters but no assembly format",
                "set `assemblyFormat`, or `hasCustomAssemblyFormat` to write it in C++",
            ),
            (_, Some(_), _) if !self.has_accessors() => fail(
                "has an `assemblyFormat`, whose printer needs the accessors",
                "remove `let genAccessors = 0`",
            ),
            (_, Some(format), _) => format_parser::parse(format, &self.parameters)
                .map(Syntax::Format)
                .map_err(|error| error.locate(self.record)),
        }
    }

    /// The def, for its place and for fields that have no method here.
    pub fn record(&self) -> Record<'r> {
        self.record
    }

    /// Whether it is an attribute or a type.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The dialect.
    pub fn dialect(&self) -> Dialect<'r> {
        self.dialect
    }

    /// The parameters in declared order. A format names them by their position here.
    pub fn parameters(&self) -> &[Parameter<'r>] {
        &self.parameters
    }

    /// The flattened traits.
    pub fn traits(&self) -> &[Trait<'r>] {
        &self.traits
    }

    /// The custom builders.
    pub fn builders(&self) -> &[Builder<'r>] {
        &self.builders
    }

    /// How it is written after its mnemonic, with the format parsed.
    pub fn syntax(&self) -> &Syntax<'r> {
        &self.syntax
    }

    /// What could not be read, or breaks the rules of today's MLIR. With an error, a parameter may
    /// lack its name or type, a trait or builder may be missing, and the syntax may be `None`.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// The unique name, such as `gpu.mma_matrix`.
    pub fn name(&self) -> &'r str {
        self.record.text(self.kind.pick("attrName", "typeName"))
    }

    /// The keyword that follows the dialect's prefix in the IR.
    pub fn mnemonic(&self) -> Option<&'r str> {
        self.record.read("mnemonic")
    }

    /// The one-line description, which may be empty.
    pub fn summary(&self) -> &'r str {
        self.record.text("summary")
    }

    /// The long description in Markdown, indented as it was written.
    pub fn description(&self) -> &'r str {
        self.record.text("description")
    }

    /// The assembly format as it was written.
    pub fn assembly_format(&self) -> Option<&'r str> {
        self.record.read("assemblyFormat")
    }

    /// The C++ class, without its namespace.
    pub fn cpp_class(&self) -> &'r str {
        self.record.text("cppClassName").trim()
    }

    /// The C++ class with its namespace.
    pub fn cpp_name(&self) -> String {
        qualified(self.dialect.cpp_namespace(), self.cpp_class())
    }

    /// The enum that it wraps, as an `EnumAttr` does.
    pub fn enumeration(&self) -> Option<Enum<'r>> {
        super::enums::held_by(self.record)
    }

    /// The C++ class that it derives from, such as `::mlir::Type`.
    pub fn cpp_base_class(&self) -> &'r str {
        self.record.text("cppBaseClassName")
    }

    /// The C++ class that holds the parameters. A def without parameters has none.
    pub fn storage(&self) -> Option<Storage<'r>> {
        (!self.parameters.is_empty()).then(|| Storage {
            namespace: self.record.text("storageNamespace"),
            class: self.record.text("storageClass").trim(),
            is_generated: self.record.flag("genStorageClass"),
            has_custom_constructor: self.record.flag("hasStorageCustomConstructor"),
        })
    }

    /// Whether the class has a getter for each parameter.
    pub fn has_accessors(&self) -> bool {
        self.record.flag("genAccessors")
    }

    /// Whether the class has a `get` that takes all parameters.
    pub fn has_default_builders(&self) -> bool {
        !self.record.flag("skipDefaultBuilders")
    }

    /// Whether the user writes a `verify` method.
    pub fn has_custom_verifier(&self) -> bool {
        self.record.flag("genVerifyDecl")
    }

    /// Whether the parameters are tested: one is given as a constraint such as `I32`, or a trait
    /// has a predicate.
    pub(crate) fn is_constrained(&self, features: Features) -> bool {
        features.defs.verifies_parameters
            && (self.parameters.iter().any(|parameter| parameter.constraint().is_some())
                || self.has_predicate_trait())
    }

    pub(crate) fn has_predicate_trait(&self) -> bool {
        self.traits.iter().any(|listed| listed.predicate().is_some())
    }

    /// Whether some values of the parameters are refused.
    pub fn is_verified(&self) -> bool {
        self.is_verified_with(Features::of(self.record.records(), None))
    }

    pub(crate) fn is_verified_with(&self, features: Features) -> bool {
        !self.parameters.is_empty() && (self.has_custom_verifier() || self.is_constrained(features))
    }

    /// Whether the printer names an alias after the mnemonic.
    pub fn has_mnemonic_alias(&self) -> bool {
        self.record.flag("genMnemonicAlias")
    }

    /// The user's C++ for the class body: that of the native traits, then the def's own.
    pub fn extra_declarations(&self) -> impl Iterator<Item = &'r str> {
        traits::extra_code(self.record, &self.traits, traits::DECLARATIONS)
    }

    /// The user's C++ for the source file, in which `$cppClass` is the class.
    pub fn extra_definitions(&self) -> impl Iterator<Item = &'r str> {
        traits::extra_code(self.record, &self.traits, traits::DEFINITIONS)
    }

    /// What one of its builders returns.
    pub(crate) fn return_type_of(&self, builder: &Builder<'r>) -> &'r str {
        builder.record().code("returnType").unwrap_or_else(|| self.cpp_class())
    }
}

/// Where the parameters of a [`Def`] are kept.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Storage<'r> {
    /// Inside the dialect's namespace.
    pub namespace: &'r str,
    /// The C++ class, without its namespace.
    pub class: &'r str,
    /// Whether ODS writes the class.
    pub is_generated: bool,
    /// Whether the user defines `construct`.
    pub has_custom_constructor: bool,
}

impl Builder<'_> {
    /// Whether a builder of an attribute or type finds the context in its own parameters.
    pub fn infers_context(&self) -> bool {
        self.record().flag("hasInferredContextParam")
    }
}

fn read_builder(record: Record<'_>) -> Result<Builder<'_>, Diagnostic> {
    let builder = Builder::read(record)?;
    match builder.parameters().iter().position(|parameter| parameter.name.is_empty()) {
        Some(index) => Err(record.error(format!("builder parameter #{index} has no name"))),
        None => Ok(builder),
    }
}
