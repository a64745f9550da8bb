//! Constructors of attributes and types that need no C++: each writes text for MLIR to parse.
//!
//! A constructor turns each argument into text as its [`Spelling`] says, and then follows its
//! [`Step`]s. Each language has the same few helpers for that, and only spells the calls.

mod argument;
mod class;
mod format;
mod reads_as;
mod spelling;
mod step;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use argument::{Argument, Constant};
pub(crate) use class::Class;
pub(crate) use reads_as::HandWritten;
pub(crate) use spelling::Spelling;
pub(crate) use step::{Expected, Step, Test, Word};

use super::parameters::ParameterPlan;
use super::plan::Plan;
use super::scope::{Scope, snake_case};
use super::value::{CppNames, path};
use crate::diagnostic::{Diagnostic, Error};
use crate::ods::attr_type::{Def, Kind, Syntax};
use crate::ods::format::is_keyword;
use crate::ods::model::select::{Selection, sole_dialect};
use crate::ods::{Dialect, Enum, Features, Part, one_line, own_dialects};
use crate::records::Records;
use reads_as::ReadsAs;
use spelling::Speller;

/// The attributes and types of the inputs.
pub(crate) struct Defs<'r> {
    all: Vec<Def<'r>>,
    names: CppNames<'r>,
}

/// The functions of one module.
#[derive(Default)]
pub(crate) struct Constructors<'d, 'r> {
    pub all: Vec<Constructor<'d, 'r>>,
    pub warnings: Vec<Diagnostic>,
    /// Positions in `all`, by C++ class.
    by_class: FxHashMap<String, usize>,
}

pub(crate) struct Constructor<'d, 'r> {
    pub def: &'d Def<'r>,
    pub name: String,
    /// The name of the function that tells whether a value is of this kind.
    pub test_name: String,
    pub class: Class,
    /// One for each parameter. It is `None` if the parameter always has its default.
    pub arguments: Vec<Option<Argument<'r>>>,
    pub steps: Vec<Step>,
}

impl<'r> Defs<'r> {
    pub fn new(inputs: &[&'r Records]) -> Self {
        let of = |&records: &&'r Records| [Kind::Type, Kind::Attr].map(|it| Def::all(records, it));
        let all = inputs.iter().flat_map(of).flatten().flatten().collect();
        Defs { all, names: CppNames::new(inputs) }
    }

    /// If the input files have attributes or types themselves, the ops of a dialect that they only
    /// include do not count.
    pub fn narrow(&self, inputs: &[&Records], selection: &Selection) -> Selection {
        let mut narrowed = selection.clone();
        if selection.dialects.is_empty() && self.all.iter().any(|def| def.record.is_in_input()) {
            let own = inputs.iter().flat_map(|it| own_dialects(it)).map(Dialect::name);
            narrowed.dialects.extend(FxHashSet::from_iter(own).into_iter().map(str::to_owned));
        }
        narrowed
    }

    /// The dialect that the options or the ops have chosen. If there are no ops, it is that of the
    /// defs which the input files have themselves, or else include.
    pub fn choose_dialect(
        &self,
        chosen: Result<Dialect<'r>, Diagnostic>,
        has_ops: bool,
        selection: &Selection,
    ) -> Result<Dialect<'r>, Diagnostic> {
        if has_ops || !selection.dialects.is_empty() {
            return chosen;
        }
        let of = |test: fn(&&Def) -> bool| {
            Vec::from_iter(self.all.iter().filter(test).map(|def| def.dialect))
        };
        let candidates =
            [of(|def| def.record.is_in_input()), of(|def| def.dialect.name() != "builtin")];
        candidates.iter().find(|it| !it.is_empty()).map_or(chosen, |it| sole_dialect(it))
    }

    /// Fails if a def of these dialects is faulty.
    pub fn require_valid(&self, dialects: &[&str]) -> Result<(), Error> {
        Error::if_any(self.of(dialects).flat_map(Def::errors).cloned().collect())
    }

    /// Each def once, although several inputs may include it.
    fn of(&self, dialects: &[&str]) -> impl Iterator<Item = &Def<'r>> {
        let mut seen = FxHashSet::default();
        let wanted = self.all.iter().filter(move |def| dialects.contains(&def.dialect.name()));
        wanted.filter(move |def| seen.insert(def.cpp_name()))
    }

    /// The constructors for these dialects, with names from `scope`.
    pub fn constructors(
        &self,
        dialects: &[&str],
        HandWritten { reads_as }: &HandWritten,
        features: Features,
        scope: &mut Scope,
    ) -> Constructors<'_, 'r> {
        let speller = Speller::new(&self.all, &self.names);
        let mut made = Constructors::default();
        let defs = Vec::from_iter(self.of(dialects).filter(|def| def.errors().is_empty()));
        // A function keeps its name when another def comes to be served.
        let names = scope.claim_all(&Vec::from_iter(defs.iter().map(|def| function_name(def))));
        for (&def, name) in defs.iter().zip(names) {
            let planned = class_of(def, reads_as).and_then(|class| {
                let plans = ParameterPlan::all(def, &self.names);
                Ok((class, format::plan(def, &plans, &speller, reads_as, features)?))
            });
            let warning = |message: String| Diagnostic::warning(message).at(def.record.location());
            let (class, (arguments, steps)) = match planned {
                Ok(planned) => planned,
                Err(Obstacle { reason, hint }) => {
                    let message = format!("`{}` gets no constructor: {reason}", def.cpp_class());
                    made.warnings.push(warning(message).with_hints(hint));
                    continue;
                }
            };
            let test_name = scope.claim(&format!("is_{name}"));
            let it = Constructor { def, name, test_name, class, arguments, steps };
            made.warnings.extend(it.omissions().map(warning));
            made.by_class.insert(path(&def.cpp_name()), made.all.len());
            made.all.push(it);
        }
        made.warnings.extend(reads_as.unused(&defs));
        made
    }
}

/// Why text cannot carry a def or one of its parameters.
struct Obstacle {
    reason: String,
    hint: Option<String>,
}

impl Obstacle {
    fn new(reason: impl Into<String>) -> Self {
        Obstacle { reason: reason.into(), hint: None }
    }
}

fn class_of(def: &Def, reads_as: &ReadsAs) -> Result<Class, Obstacle> {
    let reason = match (def.mnemonic(), &def.syntax) {
        (None | Some(""), _) => "it has no mnemonic",
        (_, Syntax::Custom) if !reads_as.is_struct(def) => "its syntax is hand-written C++",
        (Some(mnemonic), _) if !is_keyword(mnemonic) => "its mnemonic is no keyword",
        (Some(mnemonic), _) => return Ok(Class::of_def(def, mnemonic)),
    };
    Err(Obstacle::new(reason))
}

/// The C++ class in snake case, which always ends in `_attr` or `_type`.
fn function_name(def: &Def) -> String {
    let (name, suffix) = (snake_case(def.cpp_class()), def.kind.pick("_attr", "_type"));
    if name.ends_with(suffix) { name } else { name + suffix }
}

impl<'r> Constructors<'_, 'r> {
    /// The name of the function that makes an op's attribute, or the type of its result.
    pub fn for_part(&self, plan: &Plan, part: Part) -> Option<&str> {
        let cpp_class = match part {
            _ if self.all.is_empty() => return None,
            Part::Attribute(at) => plan.constraints[at].storage_type(),
            Part::Result(at) => plan.op.results()[at].constraint().element().cpp_type(),
            _ => return None,
        };
        self.by_class.get(&path(cpp_class)).map(|&at| self.all[at].name.as_str())
    }

    /// The enums whose cases the functions take.
    pub fn enums(&self) -> impl Iterator<Item = Enum<'r>> {
        let arguments = self.all.iter().flat_map(|it| it.arguments.iter().flatten());
        arguments.filter_map(|it| Some(it.spelling.cases()?.enumeration))
    }
}

impl<'r> Constructor<'_, 'r> {
    /// The arguments with the positions of their parameters.
    pub fn taken(&self) -> impl Iterator<Item = (usize, &Argument<'r>)> + Clone {
        self.arguments.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
    }

    /// How the IR starts to write it, such as `#gpu.object`.
    pub fn label(&self) -> String {
        let (def, sigil) = (self.def, self.def.kind.pick('#', '!'));
        format!("{sigil}{}.{}", def.dialect.name(), def.mnemonic().unwrap_or_default())
    }

    /// The first line of its documentation.
    pub fn headline(&self) -> String {
        let summary = one_line(self.def.summary());
        format!("`{}`{}{summary}", self.label(), if summary.is_empty() { "" } else { ": " })
    }

    /// A sentence about the parameters that it cannot take, if there are any.
    pub fn omissions(&self) -> Option<String> {
        let all = self.def.parameters.iter().zip(&self.arguments);
        let lacking = all.filter(|(_, argument)| argument.is_none());
        let names = Vec::from_iter(lacking.map(|(it, _)| format!("`{}`", it.name)));
        (!names.is_empty()).then(|| {
            let (name, names) = (&self.name, names.join(", "));
            format!("`{name}` cannot set {names}; only C++ can")
        })
    }
}
