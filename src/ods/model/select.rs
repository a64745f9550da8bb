//! Choosing dialects and ops, from one input or several.

use std::path::PathBuf;

use indexmap::IndexMap;
use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Cause, Diagnostic, Error, Severity, did_you_mean};
use crate::ods::attr_type::{Def, Kind};
use crate::ods::{Context, Dialect, Enum, Interface, Model, Op, Pass, dialect};
use crate::order::Order;
use crate::records::{Record, Records};

/// What a generator or a view is to show. The default is everything.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    /// What is in any of these.
    pub dialects: Vec<String>,
    /// The ops whose full name matches.
    pub only: NamePattern,
    /// No op whose full name matches.
    pub skip: NamePattern,
    /// The ops that have all of these.
    pub traits: Vec<String>,
    pub can_infer: bool,
    /// The ops that these files define.
    pub files: Option<FxHashSet<PathBuf>>,
}

/// Each item is here once, in the order of the inputs and within each by def name.
pub(crate) struct Selected<'m, 'r> {
    pub dialects: Vec<Dialect<'r>>,
    pub ops: Vec<&'m Op<'r>>,
    /// The other ops of these dialects.
    pub skipped: Vec<&'m Op<'r>>,
}

/// All that the inputs define, each item once and sorted by its name in the IR or else in C++.
pub(crate) struct Contents<'m, 'r> {
    pub dialects: Vec<Dialect<'r>>,
    pub ops: Vec<&'m Op<'r>>,
    pub types: Vec<Def<'r>>,
    pub attributes: Vec<Def<'r>>,
    pub enums: Vec<Enum<'r>>,
    pub interfaces: Vec<Interface<'r>>,
    pub passes: Vec<Pass<'r>>,
}

impl Selection {
    /// Refuses a field of a newer MLIR that reaches a def of these classes in a chosen dialect.
    pub fn require_known_fields(&self, inputs: &[&Context], classes: &[&str]) -> Result<(), Error> {
        let wanted = |def: Record| Dialect::owning(def).is_none_or(|it| self.admits(it));
        let errors = inputs.iter().flat_map(|it| it.unknown_fields(classes, wanted));
        Error::if_any(errors.collect())
    }

    /// The error names each dialect and trait of the selection that no input defines.
    pub fn select<'m, 'r>(&self, models: &'m [Model<'r>]) -> Result<Selected<'m, 'r>, Error> {
        let dialects = |model: &'m Model<'r>| model.dialects().map(|dialect| (dialect, ()));
        let mut dialects = distinct(models, dialects, |it| (it.name(), it.record()));
        let ops = distinct(models, ranked, |&op| (op.name(), op.record()));

        let unknown_traits = self.traits.iter().filter_map(|name| no_trait(name, models, &ops));
        Error::if_any(self.unknown_dialects(&dialects).chain(unknown_traits).collect())?;

        dialects.retain(|&dialect| self.admits(dialect));
        let (ops, skipped) =
            ops.into_iter().filter(|op| self.admits(op.dialect())).partition(|op| {
                let matches = |pattern: &Regex| pattern.is_match(op.name().as_bytes());
                self.only.0.as_ref().is_none_or(matches)
                    && !self.skip.0.as_ref().is_some_and(matches)
                    && self.traits.iter().all(|name| op.has_trait_named(name))
                    && (!self.can_infer || op.inference().can_infer())
                    && self.files.as_ref().is_none_or(|files| op.record().stands_in(files))
            });
        Ok(Selected { dialects, ops, skipped })
    }

    /// Like [`Self::select`], with what else the inputs define. Enums, interfaces and passes belong
    /// to no dialect. A faulty attribute or type is here as far as it can be read.
    pub fn contents<'m, 'r>(&self, models: &'m [Model<'r>]) -> Result<Contents<'m, 'r>, Error> {
        let Selected { mut dialects, mut ops, .. } = self.select(models)?;
        dialects.order_by_key(|dialect| dialect.name());
        ops.order_by_key(|op| op.name());
        let [types, attributes] = [Kind::Type, Kind::Attr].map(|kind| {
            let all = |model: &Model<'r>| Def::all(model.records(), kind).flatten();
            let mut defs = sorted(models, all, |it| (it.cpp_class(), it.record), Def::cpp_name);
            defs.retain(|def| self.admits(def.dialect));
            defs
        });
        let enums = sorted(models, Model::enums, |it| (it.name(), it.record()), |it| it.cpp_type());
        let interfaces =
            sorted(models, Model::interfaces, |it| (it.name(), it.record()), |it| it.cpp_name());
        let passes = sorted(models, Model::passes, |it| (it.flag(), it.record()), |it| it.flag());
        let listed = (types.iter().chain(&attributes).map(|it| it.record))
            .chain(enums.iter().map(|it| it.record()))
            .chain(interfaces.iter().map(|it| it.record()))
            .chain(passes.iter().map(|it| it.record()));
        let unnamed: Vec<_> = listed.filter(|it| it.is_anonymous()).collect();
        models.iter().try_for_each(|model| model.records().check_expanded_size_of(&unnamed))?;
        Ok(Contents { dialects, ops, types, attributes, enums, interfaces, passes })
    }

    pub fn admits(&self, dialect: Dialect) -> bool {
        self.dialects.is_empty() || self.dialects.iter().any(|name| name == dialect.name())
    }

    /// An error for each dialect of the selection that is not among these.
    pub fn unknown_dialects(&self, defined: &[Dialect]) -> impl Iterator<Item = Diagnostic> {
        self.dialects.iter().filter_map(|name| dialect::named(name, defined).err())
    }

    /// Like mlir-tblgen's, some generators answer a misspelled dialect with a file that has no
    /// classes. This is the warning.
    pub fn misspelled_dialect(&self, inputs: &[&Records]) -> Option<Diagnostic> {
        let defined = || Vec::from_iter(inputs.iter().flat_map(|records| Dialect::all(records)));
        let error = self.dialects.iter().find_map(|name| dialect::named(name, &defined()).err())?;
        Some(error.with_severity(Severity::Warning))
    }
}

/// The classes of the defs that a document lists. The class of enums depends on the release.
const DEFINING: [&str; 8] =
    ["Dialect", "Op", "TypeDef", "AttrDef", "EnumInfo", "EnumAttrInfo", "Interface", "PassBase"];

pub(crate) fn is_ods(records: &Records) -> bool {
    crate::ods::features::is_of_mlir(records)
        && DEFINING.iter().any(|class| records.class(class).is_some())
}

/// The defs of dialects, ops, types, attributes, enums, interfaces and passes.
pub(crate) fn definitions(records: &Records) -> impl Iterator<Item = Record<'_>> {
    let all = DEFINING.into_iter().flat_map(|class| records.defs_of(class));
    all.filter(|it| !it.is_a("DeclareInterfaceMethods"))
}

/// The first of these, if they all have one name.
pub(crate) fn sole_dialect<'r>(dialects: &[Dialect<'r>]) -> Result<Dialect<'r>, Diagnostic> {
    let &first =
        dialects.first().ok_or_else(|| Diagnostic::error("the input defines no dialect"))?;
    let Some(second) = dialects.iter().find(|it| it.name() != first.name()) else {
        return Ok(first);
    };
    let message = format!("the input has more than one dialect: {}", dialect::names(dialects));
    let error = second.record().error(message).with_cause(Cause::NeedsOption);
    Err(error.with_hint("choose one with the option `dialect`"))
}

/// What an input includes can change an op. The input with most of the op's dialect is the one
/// that gets built, so it has the say; among equals, the op's own file.
fn ranked<'m, 'r>(model: &'m Model<'r>) -> impl Iterator<Item = (&'m Op<'r>, (usize, bool))> {
    let mut sizes: FxHashMap<Dialect, usize> = FxHashMap::default();
    model.ops().iter().for_each(|op| *sizes.entry(op.dialect()).or_default() += 1);
    model.ops().iter().map(move |op| (op, (sizes[&op.dialect()], op.record().is_in_input())))
}

/// For each name and place, the first item of the highest rank.
fn distinct<'m, 'r, T, R: Ord, I: Iterator<Item = (T, R)>>(
    models: &'m [Model<'r>],
    items: impl Fn(&'m Model<'r>) -> I,
    identity: impl Fn(&T) -> (&'m str, Record<'r>),
) -> Vec<T> {
    if let [only] = models {
        return items(only).map(|(item, _)| item).collect();
    }
    let mut kept = IndexMap::new();
    for (item, rank) in models.iter().flat_map(items) {
        let (name, record) = identity(&item);
        let (def, at) = ((!record.is_anonymous()).then(|| record.name()), record.location());
        let key = (name, def, at.real_path(), at.line());
        if kept.get(&key).is_none_or(|(_, best)| rank > *best) {
            kept.insert(key, (item, rank));
        }
    }
    kept.into_values().map(|(item, _)| item).collect()
}

fn sorted<'m, 'r, T, K: Ord, I: Iterator<Item = T>>(
    models: &'m [Model<'r>],
    items: impl Fn(&'m Model<'r>) -> I,
    identity: impl Fn(&T) -> (&'m str, Record<'r>),
    key: impl Fn(&T) -> K,
) -> Vec<T> {
    let mut found = distinct(models, |model| items(model).map(|item| (item, ())), identity);
    found.order_by_key(key);
    found
}

/// A regular expression for names. `\w`, `\d`, `\s`, `\b` and `(?i)` know only ASCII, which
/// spares every run the loading of Unicode's tables. An empty one is as none.
#[derive(Clone, Default)]
pub(crate) struct NamePattern(Option<Regex>);

impl std::str::FromStr for NamePattern {
    type Err = String;

    fn from_str(pattern: &str) -> Result<Self, String> {
        let build = |by_character| RegexBuilder::new(pattern).unicode(by_character).build();
        let built = (!pattern.is_empty()).then(|| build(true).or_else(|_| build(false)));
        built.transpose().map(NamePattern).map_err(|error| {
            // The crate draws the pattern above its reason.
            let error = error.to_string();
            match error.lines().last().unwrap_or_default().trim_start_matches("error: ") {
                reason if reason.contains("Unicode") || reason.contains("NFA") => {
                    "only ASCII classes are supported".to_owned()
                }
                reason => reason.to_owned(),
            }
        })
    }
}

fn no_trait(name: &str, models: &[Model], ops: &[&Op]) -> Option<Diagnostic> {
    let defined = || {
        let records = models.iter().map(Model::records);
        let all = records.flat_map(|records| records.defs().chain(records.classes()));
        all.filter(|record| record.is_a("Trait") && !record.is_anonymous()).map(Record::name)
    };
    let exists = ops.iter().any(|op| op.has_trait_named(name)) || defined().any(|it| it == name);
    (!exists).then(|| {
        Diagnostic::error(format!("there is no trait `{name}`"))
            .with_hints(did_you_mean(name, defined()))
    })
}
