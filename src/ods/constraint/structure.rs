//! What a constraint or a trait is made of.

use rustc_hash::FxHashMap;

use crate::ods::reading::accessors::{Fields, qualified};
use crate::ods::{
    AttrConstraint, Constraint, Dialect, Enum, Interface, PropConstraint, TypeConstraint,
};
use crate::order::Order;
use crate::records::{Ancestor, Record, Records};

/// Classes whose arguments only repeat a subclass's predicate, summary and C++ class.
const ROOTS: &[&str] = &[
    "Constraint",
    "AttrTypeConstraint",
    "AttrOrTypeDef",
    "TypeConstraint",
    "AttrConstraint",
    "PropConstraint",
    "RegionConstraint",
    "SuccessorConstraint",
    "Type",
    "Attr",
    "Pred",
    "CombinedPred",
    "Trait",
    "NativeTrait",
    "PredTrait",
    "InterfaceTrait",
];

/// Wrappers that keep no field for the constraint in their first argument.
const WRAPPERS: [&str; 5] =
    ["TypeAlias", "ConfinedType", "OptionalProp", "VariadicRegion", "VariadicSuccessor"];

/// Takes the constraints and traits of one input apart.
///
/// ```no_run
/// # fn show(model: &tdr::ods::Model) {
/// let structures = tdr::ods::Structures::new(model.records());
/// for operand in model.ops().iter().flat_map(|op| op.operands()) {
///     let element = structures.of(operand.constraint().element().record());
///     println!("{:?} {:?}", element.class("I").map(|it| it.argument("width")), element.any_of());
/// }
/// # }
/// ```
#[derive(Debug)]
pub struct Structures<'r> {
    /// For what is constrained and a predicate, the first constraint that has them.
    owners: FxHashMap<(Option<&'static str>, Record<'r>), Record<'r>>,
}

impl<'r> Structures<'r> {
    /// Reads each constraint once, so make one for many calls of [`Structures::of`].
    pub fn new(records: &'r Records) -> Self {
        let mut constraints: Vec<_> = records.defs_of("Constraint").collect();
        constraints.order_by_key(|record| std::cmp::Reverse(record.def_id()));
        Structures { owners: by_predicate(constraints) }
    }

    /// The structure of a constraint or a trait, or of a def that is an argument of one.
    pub fn of(&self, record: Record<'r>) -> Structure<'r> {
        let mut classes = record.ancestors();
        let is_direct = |class| record.direct_superclasses().any(|direct| direct == class);
        classes.retain(|it| !ROOTS.contains(&it.class.name()) || is_direct(it.class));
        let base = base(record, &classes);
        let predicate = record.def("predicate");
        let own = predicate.filter(|_| predicate != base.and_then(|base| base.def("predicate")));
        let parts = |combiner| own.map(|own| self.parts(record, &classes, own, combiner));
        let [any_of, all_of] =
            ["PredCombinerOr", "PredCombinerAnd"].map(|it| parts(it).unwrap_or_default());
        Structure { record, classes, base, any_of, all_of }
    }

    /// Each operand of the predicate as the constraint that it was taken from, if any was.
    /// This finds `Type<Or<[A.predicate, B.predicate]>>` as well as `AnyTypeOf<[A, B]>`.
    fn parts(
        &self,
        record: Record<'r>,
        classes: &[Ancestor<'r>],
        predicate: Record<'r>,
        combiner: &str,
    ) -> Vec<Record<'r>> {
        if predicate.def("kind").map(Record::name) != Some(combiner) {
            return Vec::new();
        }
        let arguments = classes.iter().flat_map(|class| &class.arguments);
        let given = by_predicate(arguments.flat_map(|(_, value)| value.defs()).rev());
        let subject = Constraint::new(record).subject();
        let owner = |child| {
            let earlier = self.owners.get(&(subject, child));
            let earlier = earlier.filter(|owner| owner.def_id() < record.def_id());
            given.get(&(subject, child)).or(earlier).copied().unwrap_or(child)
        };
        let children: Vec<Record> = predicate.list("children");
        let parts: Vec<_> = children.iter().copied().map(owner).collect();
        if parts == children { Vec::new() } else { parts }
    }
}

/// Of constraints that are alike, the last one stays.
fn by_predicate<'r>(
    constraints: impl IntoIterator<Item = Record<'r>>,
) -> FxHashMap<(Option<&'static str>, Record<'r>), Record<'r>> {
    let entry = |it: Record<'r>| Some(((Constraint::new(it).subject(), it.def("predicate")?), it));
    constraints.into_iter().filter_map(entry).collect()
}

fn base<'r>(record: Record<'r>, classes: &[Ancestor<'r>]) -> Option<Record<'r>> {
    let field = ["baseType", "baseAttr", "baseProperty"].into_iter().find_map(|it| record.def(it));
    let argument = || {
        let wrapper = classes.iter().find(|it| WRAPPERS.contains(&it.class.name()))?;
        wrapper.arguments.first()?.1.defs().pop()
    };
    field.or_else(argument).filter(|&base| base != record)
}

/// What a [`Structure`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StructureKind {
    /// A constraint on types.
    Type,
    /// A constraint on attributes.
    Attribute,
    /// A property, or a constraint on one.
    Property,
    /// A constraint on regions.
    Region,
    /// A constraint on successors.
    Successor,
    /// A trait, or a list of traits.
    Trait,
    /// A `Pred`.
    Predicate,
    /// Any other def, such as a dialect or a side effect.
    Other,
}

/// One level of a constraint or a trait. Pass the defs in it to [`Structures::of`] for the next.
#[derive(Clone, Debug)]
pub struct Structure<'r> {
    record: Record<'r>,
    classes: Vec<Ancestor<'r>>,
    base: Option<Record<'r>>,
    any_of: Vec<Record<'r>>,
    all_of: Vec<Record<'r>>,
}

impl<'r> Structure<'r> {
    /// The def.
    pub fn record(&self) -> Record<'r> {
        self.record
    }

    /// What it describes. An interface of types or attributes counts as a constraint.
    pub fn kind(&self) -> StructureKind {
        match Constraint::new(self.record).subject() {
            Some("type") => StructureKind::Type,
            Some("attribute") => StructureKind::Attribute,
            Some("region") => StructureKind::Region,
            Some("successor") => StructureKind::Successor,
            Some("property") => StructureKind::Property,
            _ if self.record.is_a("Property") => StructureKind::Property,
            _ if self.record.is_a("Trait") => StructureKind::Trait,
            _ if self.record.is_a("Pred") => StructureKind::Predicate,
            _ => StructureKind::Other,
        }
    }

    /// The one-line description, which may be empty.
    pub fn summary(&self) -> &'r str {
        self.record.text("summary")
    }

    /// The C++ class of the type or the attribute, or the type that the property stores.
    pub fn cpp_type(&self) -> Option<&'r str> {
        match self.kind() {
            StructureKind::Type => Some(TypeConstraint::new(self.record).cpp_type()),
            StructureKind::Attribute => Some(AttrConstraint::new(self.record).storage_type()),
            StructureKind::Property => Some(PropConstraint::new(self.record).storage_type()),
            _ => None,
        }
    }

    /// Its classes with their arguments, as [`Record::ancestors`] has them. ODS's roots, such as
    /// `Type` and `Trait`, are left out unless the def names them itself.
    pub fn classes(&self) -> &[Ancestor<'r>] {
        &self.classes
    }

    /// The one of [`Structure::classes`] with this name.
    pub fn class(&self, name: &str) -> Option<&Ancestor<'r>> {
        self.classes.iter().find(|it| it.class.name() == name)
    }

    /// The constraint directly inside `Variadic`, `OptionalAttr`, `ConfinedType` and their kin.
    pub fn base(&self) -> Option<Record<'r>> {
        self.base
    }

    /// The alternatives: constraints, and predicates that belong to none. Most have none.
    pub fn any_of(&self) -> &[Record<'r>] {
        &self.any_of
    }

    /// Like [`Structure::any_of`], for parts that must all hold.
    pub fn all_of(&self) -> &[Record<'r>] {
        &self.all_of
    }

    /// The C++ test of a constraint or a trait, unless it is faulty or very long.
    pub(crate) fn short_condition(&self) -> Option<String> {
        const MOST_WORK: usize = 1 << 18;
        Constraint::new(self.record).predicate()?.condition_within(MOST_WORK).ok()
    }

    /// The enum that it is, or holds directly.
    pub fn enumeration(&self) -> Option<Enum<'r>> {
        crate::ods::enums::held_by(self.record)
    }

    /// The interface that it is, or whose methods it declares.
    pub fn interface(&self) -> Option<Interface<'r>> {
        self.record.is_a("Interface").then(|| Interface::new(self.record))
    }

    /// The qualified C++ class, if it is an `AttrDef` or a `TypeDef`.
    pub fn defined_class(&self) -> Option<String> {
        let dialect = self.record.def("dialect").filter(|_| self.record.is_a("AttrOrTypeDef"))?;
        let class = self.record.text("cppClassName").trim();
        Some(qualified(Dialect::new(dialect).cpp_namespace(), class))
    }
}
