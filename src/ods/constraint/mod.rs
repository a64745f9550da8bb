//! What operands, results, attributes, properties, regions and successors must satisfy.

pub(crate) mod predicate;
pub(super) mod structure;

use std::fmt;
use std::ops::Deref;

use super::reading::accessors::{Fields, chain, is_or_derives, record_view};
use super::{Enum, Predicate, enums};
use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// How many values, regions or blocks one declared name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arity {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of groups, each of any size.
    VariadicOfVariadic,
}

impl Arity {
    /// Whether the number can differ from one.
    pub fn is_variable(self) -> bool {
        self != Arity::Single
    }

    /// Whether the number can exceed one.
    pub fn is_variadic(self) -> bool {
        matches!(self, Arity::Variadic | Arity::VariadicOfVariadic)
    }
}

impl fmt::Display for Arity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Arity::Single => "single",
            Arity::Optional => "optional",
            Arity::Variadic => "variadic",
            Arity::VariadicOfVariadic => "variadic_of_variadic",
        })
    }
}

record_view! {
    /// A constraint of any kind. The more specific kinds dereference to it.
    Constraint
}

impl<'r> Constraint<'r> {
    /// The name, or an expression such as `OptionalAttr<IndexAttr>`.
    pub fn as_written(self) -> String {
        self.0.as_written()
    }

    /// What it accepts, in the words that verifiers use, such as `32-bit signless integer`.
    pub fn summary(self) -> &'r str {
        self.0.read("summary").unwrap_or_else(|| self.0.name())
    }

    /// The long description in Markdown, which may be empty.
    pub fn description(self) -> &'r str {
        self.0.text("description")
    }

    /// What its class says that it is on, such as "type". A plain `Constraint` does not say.
    pub(super) fn subject(self) -> Option<&'static str> {
        let classes = [
            ("TypeConstraint", "type"),
            ("AttrConstraint", "attribute"),
            ("PropConstraint", "property"),
            ("RegionConstraint", "region"),
            ("Region", "region"),
            ("SuccessorConstraint", "successor"),
            ("Successor", "successor"),
        ];
        classes.into_iter().find(|(class, _)| self.0.is_a(class)).map(|(_, subject)| subject)
    }

    /// What a value must satisfy, unless the constraint does not say.
    pub fn predicate(self) -> Option<Predicate<'r>> {
        self.0.def("predicate").map(Predicate::new)
    }

    /// For an entry of a dialect, the key of its predicate. A constraint may only borrow one that is
    /// older than the dialect, such as that of `Index`, and then has none.
    pub(crate) fn own_predicate_key(self) -> Option<String> {
        let (predicate, dialect) = (self.0.def("predicate")?, self.0.def("dialect")?);
        let is_own = self.0.is_a("AttrOrTypeDef") || predicate.def_id() > dialect.def_id();
        is_own.then(|| predicate_key(predicate))
    }

    /// What `recognize` makes of the keys of the outermost predicates in this one that it knows.
    /// Those under a negation accept nothing, and are left out.
    pub(crate) fn accepting<T>(self, recognize: impl Fn(&str) -> Option<T>) -> Vec<T> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = Vec::from_iter(self.0.def("predicate"));
        while let Some(predicate) = pending.pop() {
            if !seen.insert(predicate) {
                continue;
            }
            let is_negated = predicate.def("kind").is_some_and(|it| it.name() == "PredCombinerNot");
            match recognize(&predicate_key(predicate)) {
                Some(known) => found.push(known),
                None if is_negated => {}
                None => pending.extend(predicate.list::<Record>("children").into_iter().rev()),
            }
        }
        found
    }

    /// The C++ test on `$_self`, unless the constraint has no predicate.
    pub fn condition(self) -> Result<Option<String>, Diagnostic> {
        self.predicate().map(Predicate::condition).transpose()
    }
}

/// What equal predicates have in common, also in different inputs.
fn predicate_key(predicate: Record) -> String {
    predicate.read::<&str>("predExpr").map_or_else(|| predicate.as_written(), str::to_owned)
}

macro_rules! constraint_kind {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<'r>(Constraint<'r>);

        impl<'r> $name<'r> {
            pub(crate) fn new(record: Record<'r>) -> Self {
                $name(Constraint::new(record))
            }
        }

        impl<'r> Deref for $name<'r> {
            type Target = Constraint<'r>;

            fn deref(&self) -> &Constraint<'r> {
                &self.0
            }
        }
    };
}

constraint_kind! {
    /// The types that an operand or a result may have.
    TypeConstraint
}

impl<'r> TypeConstraint<'r> {
    /// What `Optional`, `Variadic` or `VariadicOfVariadic` around it makes it.
    pub fn arity(self) -> Arity {
        let record = self.record();
        if record.is_a("Optional") {
            Arity::Optional
        } else if !record.is_a("Variadic") {
            Arity::Single
        } else if record.is_a("VariadicOfVariadic") {
            Arity::VariadicOfVariadic
        } else {
            Arity::Variadic
        }
    }

    /// The constraint on each value: `I32` for `Variadic<I32>`, and for `I32` itself.
    pub fn element(self) -> TypeConstraint<'r> {
        let base = self.arity().is_variable().then(|| self.record().def("baseType"));
        base.flatten().map_or(self, TypeConstraint::new)
    }

    /// The C++ class of the types, such as `::mlir::IntegerType`.
    pub fn cpp_type(self) -> &'r str {
        let record = self.record();
        record.code("cppType").or_else(|| record.code("cppClassName")).unwrap_or("::mlir::Type")
    }

    /// The C++ that builds the type from `$_builder`, if only one type fits.
    pub fn builder_call(self) -> Option<&'r str> {
        self.element().record().code("builderCall")
    }

    /// The attribute that holds the group sizes of a `VariadicOfVariadic`.
    pub fn segment_attribute(self) -> Option<&'r str> {
        self.record().code("segmentAttrName")
    }
}

constraint_kind! {
    /// The values that an attribute may have.
    AttrConstraint
}

impl<'r> AttrConstraint<'r> {
    /// The C++ attribute class, such as `::mlir::IntegerAttr`.
    pub fn storage_type(self) -> &'r str {
        self.record().code("storageType").unwrap_or("::mlir::Attribute")
    }

    /// The C++ type that the op's getter returns, such as `uint32_t`.
    pub fn return_type(self) -> Option<&'r str> {
        self.record().code("returnType")
    }

    /// The C++ that builds the attribute from `$_builder` and a value `$0`.
    pub fn builder_call(self) -> Option<&'r str> {
        self.record().code("constBuilderCall")
    }

    /// The C++ value that stands in when the attribute is absent.
    pub fn default_value(self) -> Option<&'r str> {
        self.record().code("defaultValue")
    }

    /// Whether an op may lack the attribute.
    pub fn is_optional(self) -> bool {
        self.record().flag("isOptional")
    }

    /// Whether the op computes the attribute rather than stores it.
    pub fn is_derived(self) -> bool {
        self.record().is_a("DerivedAttr")
    }

    /// The type of the attribute's value, if it is fixed.
    pub fn value_type(self) -> Option<TypeConstraint<'r>> {
        self.record().def("valueType").map(TypeConstraint::new)
    }

    /// The constraint inside all of `OptionalAttr`, `DefaultValuedAttr`, `ConfinedAttr` and
    /// their kin, or this one.
    pub fn base(self) -> AttrConstraint<'r> {
        chain(self.record(), "baseAttr").last().map_or(self, AttrConstraint::new)
    }

    /// The enum whose cases the attribute holds, whether as an integer or through `EnumAttr`.
    pub fn enumeration(self) -> Option<Enum<'r>> {
        chain(self.record(), "baseAttr").find_map(enums::held_by)
    }

    /// The type of a plain C++ value from which the attribute can be built, and the call.
    pub(crate) fn plain_value(self) -> Option<(&'r str, &'r str)> {
        self.return_type().filter(|&ty| ty != self.storage_type()).zip(self.builder_call())
    }

    /// Whether it refers to a symbol.
    pub(crate) fn names_symbol(self) -> bool {
        let base = self.base().record();
        is_or_derives(base, "SymbolRefAttr") || is_or_derives(base, "FlatSymbolRefAttr")
    }
}

constraint_kind! {
    /// The C++ data that a property holds.
    PropConstraint
}

impl<'r> PropConstraint<'r> {
    /// The C++ type that the op stores, such as `std::string`.
    pub fn storage_type(self) -> &'r str {
        self.record().text("storageType").trim()
    }

    /// The C++ type that getters and setters use, such as `::llvm::StringRef`.
    pub fn interface_type(self) -> &'r str {
        self.record().text("interfaceType").trim()
    }

    /// The C++ value that the property has unless one is given.
    pub fn default_value(self) -> Option<&'r str> {
        self.record().code("defaultValue")
    }

    /// The property inside all of `DefaultValuedProp`, `ConfinedProp` and their kin, or this one.
    pub fn base(self) -> PropConstraint<'r> {
        chain(self.record(), "baseProperty").last().map_or(self, PropConstraint::new)
    }

    /// The enum whose cases the property holds.
    pub fn enumeration(self) -> Option<Enum<'r>> {
        chain(self.record(), "baseProperty").find_map(enums::held_by)
    }
}
