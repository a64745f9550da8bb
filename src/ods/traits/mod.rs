//! Traits, and how a written list of them becomes a flat one.

pub(super) mod cpp_class;

use rustc_hash::{FxHashMap, FxHashSet};

use super::inference::tied_names;
use super::reading::accessors::{Fields, qualified};
use super::{Interface, Method, Predicate};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// How a [`Trait`] takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraitKind {
    /// A C++ base class.
    Native,
    /// A C++ base class that implements an interface.
    Interface,
    /// A condition that the verifier checks.
    Predicate,
    /// An instruction to generators, with no C++ class.
    Internal,
}

/// Why an op has a [`Trait`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin<'r> {
    /// The op lists it.
    Listed,
    /// It is part of this `TraitList`, such as `Pure`, which the op lists.
    List(Record<'r>),
    /// It is a base of this interface.
    Base(Interface<'r>),
    /// Result-type inference added it.
    Implied,
}

/// One entry of a flattened trait list.
#[derive(Clone, Debug)]
pub struct Trait<'r> {
    record: Record<'r>,
    kind: TraitKind,
    origin: Origin<'r>,
    cpp_name: Option<String>,
}

/// The arguments and results that a trait compares.
pub(crate) struct Compared<'r> {
    pub names: Vec<&'r str>,
    /// Whether all must be alike, rather than one a function of the other.
    pub are_interchangeable: bool,
}

impl<'r> Trait<'r> {
    pub(super) fn new(record: Record<'r>, origin: Origin<'r>) -> Option<Self> {
        // A def that derives from several has the first kind.
        let kinds = [
            ("PredTrait", TraitKind::Predicate),
            ("GenInternalTrait", TraitKind::Internal),
            ("InterfaceTrait", TraitKind::Interface),
            ("NativeTrait", TraitKind::Native),
        ];
        let (_, kind) = kinds.into_iter().find(|(class, _)| record.is_a(class))?;
        let cpp_name = (kind != TraitKind::Predicate)
            .then(|| qualified(record.text("cppNamespace"), record.text("trait")));
        Some(Trait { record, kind, origin, cpp_name })
    }

    /// The def, for its name, its place and fields that have no method here.
    pub fn record(&self) -> Record<'r> {
        self.record
    }

    /// How it takes effect.
    pub fn kind(&self) -> TraitKind {
        self.kind
    }

    /// Why it is in the list.
    pub fn origin(&self) -> Origin<'r> {
        self.origin
    }

    /// The qualified C++ name, such as `::mlir::OpTrait::IsCommutative`. A predicate has none.
    pub fn cpp_name(&self) -> Option<&str> {
        self.cpp_name.as_deref()
    }

    /// Whether it is a base of its owner's C++ class.
    pub(crate) fn has_class(&self) -> bool {
        matches!(self.kind, TraitKind::Native | TraitKind::Interface)
    }

    /// What a predicate trait demands, in the words that the verifier uses.
    pub fn summary(&self) -> &'r str {
        self.record.text("summary")
    }

    /// The test of a predicate trait.
    pub fn predicate(&self) -> Option<Predicate<'r>> {
        let predicate = self.record.def("predicate").map(Predicate::new);
        predicate.filter(|_| self.kind == TraitKind::Predicate)
    }

    /// A `$name` in the test of a predicate trait that is not known.
    pub(super) fn unknown_name(&self, is_known: impl Fn(&str) -> bool) -> Option<String> {
        self.predicate()?.used_names().into_iter().filter(|name| !is_known(name)).min()
    }

    /// What a stock trait such as `AllTypesMatch` compares, if no C++ of the user's takes part in
    /// deciding whether to compare.
    pub(crate) fn compared_names(&self) -> Option<Compared<'r>> {
        let record = self.record;
        let are_interchangeable = record.is_a("AllMatchSameOperatorTrait");
        let is_plain = are_interchangeable
            || record.is_a("TypesMatchWith")
                && record.def("predicate")?.text("predExpr").starts_with("(std::equal_to<>()(");
        is_plain.then(|| Compared { names: tied_names(record), are_interchangeable })
    }

    /// The interface that it implements.
    pub fn interface(&self) -> Option<Interface<'r>> {
        (self.has_class() && self.record.is_a("Interface")).then(|| Interface::new(self.record))
    }

    pub(super) fn answers_to(&self, name: &str) -> bool {
        self.record.is_a(name)
            || self.cpp_name().is_some_and(|full| names_cpp_trait(name, full))
            || self.interface().is_some_and(|it| names_cpp_trait(name, &it.cpp_name()))
            || self.record.as_written() == name
    }

    /// Whether it is `DeclareOpInterfaceMethods<I>` or one of its kin.
    pub(crate) fn declares_methods(&self) -> bool {
        self.has_class() && self.record.is_a("DeclareInterfaceMethods")
    }

    /// The `names` of `DeclareOpInterfaceMethods<I, names>`.
    pub(crate) fn requested_methods(&self) -> Vec<&'r str> {
        self.record.list("alwaysOverriddenMethods")
    }

    /// The methods that `DeclareOpInterfaceMethods<I, names>` makes its user declare: those
    /// without an implementation, and the named ones that have a default.
    pub fn declared_methods(&self) -> Vec<Method<'r>> {
        let Some(interface) = self.interface().filter(|_| self.declares_methods()) else {
            return Vec::new();
        };
        let requested = FxHashSet::from_iter(self.requested_methods());
        let mut methods = interface.methods();
        methods.retain(|method| {
            let is_needed = method.default_body().is_none() || requested.contains(&method.name());
            is_needed && method.body().is_none()
        });
        methods
    }
}

/// Whether `name` is the C++ trait `full`, with or without its namespaces, its template arguments
/// and its last `::Impl` or `::Trait`.
pub(super) fn names_cpp_trait(name: &str, full: &str) -> bool {
    let class = full.trim_end_matches("::Impl").trim_end_matches("::Trait");
    let template = class.split('<').next().unwrap_or(class);
    let mut rests = [full, class, template].into_iter().filter_map(|it| it.strip_suffix(name));
    rests.any(|rest| rest.is_empty() || rest.ends_with("::"))
}

enum Task<'r> {
    Expand(Record<'r>, Origin<'r>),
    Add(Record<'r>, Origin<'r>),
}

/// The traits of an op, attribute or type: lists opened in order, repeats dropped, and each
/// interface after its bases.
pub(super) fn flatten<'r>(owner: Record<'r>, errors: &mut Vec<Diagnostic>) -> Vec<Trait<'r>> {
    let expand = |record: Record<'r>, field, origin| {
        record.list(field).into_iter().rev().map(move |member| Task::Expand(member, origin))
    };
    let mut tasks: Vec<_> = expand(owner, "traits", Origin::Listed).collect();
    let mut seen = FxHashSet::default();
    let mut traits = Vec::new();
    while let Some(task) = tasks.pop() {
        match task {
            Task::Expand(record, _) if !seen.insert(record) => {}
            Task::Expand(list, origin) if list.is_a("TraitList") => {
                let origin = if origin == Origin::Listed { Origin::List(list) } else { origin };
                tasks.extend(expand(list, "traits", origin));
            }
            Task::Expand(record, origin) => {
                tasks.push(Task::Add(record, origin));
                let as_base = Origin::Base(Interface::new(record));
                tasks.extend(expand(record, "baseInterfaces", as_base));
            }
            Task::Add(record, origin) => match Trait::new(record, origin) {
                Some(found) => {
                    errors.extend(unset_argument(owner, &found));
                    traits.push(found);
                }
                None => errors.push(unknown_kind(owner, record)),
            },
        }
    }
    traits
}

/// The traits that listing `record` stands for: itself, or the contents of a list.
pub(super) fn members(record: Record<'_>) -> Vec<Trait<'_>> {
    if record.is_a("TraitList") {
        flatten(record, &mut Vec::new())
    } else {
        Trait::new(record, Origin::Listed).into_iter().collect()
    }
}

pub(super) const DECLARATIONS: [&str; 2] =
    ["extraConcreteClassDeclaration", "extraClassDeclaration"];
pub(super) const DEFINITIONS: [&str; 2] = ["extraConcreteClassDefinition", "extraClassDefinition"];

/// The C++ that the native traits, and then their owner, add to a class.
pub(super) fn extra_code<'r>(
    owner: Record<'r>,
    traits: &[Trait<'r>],
    [of_trait, own]: [&'static str; 2],
) -> impl Iterator<Item = &'r str> {
    // An interface has these fields too, but mlir-tblgen ignores them.
    let native = traits.iter().filter(|it| it.kind == TraitKind::Native);
    native.filter_map(move |it| it.record.code(of_trait)).chain(owner.code(own))
}

fn unknown_kind(owner: Record, record: Record) -> Diagnostic {
    let (name, owner_name) = (record.as_written(), owner.name());
    owner
        .error(format!("trait `{name}` of `{owner_name}` is of no kind that ODS knows"))
        .with_step("the trait is defined here", record.location())
        .with_hint("derive it from `NativeOpTrait`, `PredOpTrait`, `OpInterface` or `TraitList`")
}

/// An argument that is `?` leaves a trait without its C++ name or its test.
fn unset_argument(owner: Record, found: &Trait) -> Option<Diagnostic> {
    let lacking = match found.kind {
        TraitKind::Predicate => found.predicate().is_none().then_some("predicate"),
        _ => found.record.code("trait").is_none().then_some("C++ name"),
    }?;
    let (name, owner_name) = (found.record.as_written(), owner.name());
    let error = owner.error(format!("trait `{name}` of `{owner_name}` has no {lacking}"));
    Some(error.with_hint("give each of its arguments a value"))
}

/// An error for each trait that is not preceded by one that it depends on.
pub(super) fn missing_dependencies(owner: Record, traits: &[Trait]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let positions: FxHashMap<_, _> = traits.iter().map(Trait::record).zip(0..).collect();
    for (position, dependent) in traits.iter().enumerate() {
        for needed in dependent.record.list::<Record>("dependentTraits") {
            let found = positions.get(&needed).copied();
            if found.is_some_and(|found: usize| found <= position) {
                continue;
            }
            let (name, needed) = (dependent.record.as_written(), needed.as_written());
            let message =
                format!("trait `{name}` of `{}` needs `{needed}` before it", owner.name());
            let verb = if found.is_some() { "move" } else { "add" };
            let hint = format!("{verb} `{needed}` ahead of `{name}` in the op's traits");
            errors.push(owner.error(message).with_hint(hint));
        }
    }
    errors
}
