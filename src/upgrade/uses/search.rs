//! The words to seek with their judges, and the findings that one pass over the files makes of them.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::diff::{Detail, Status, Verdict};
use crate::document::Pass;
use crate::order::Order;
use crate::source::Location;
use crate::upgrade::comparison::{Changed, Thing};
use crate::upgrade::report::{Finding, Kind};
use crate::upgrade::scan::{Files, Words};
use crate::upgrade::text::{Language, Meaning, Mention, Rivals, Text};
use crate::upgrade::upstream::Tree;

/// What judges may need to know beside the change.
pub(super) struct Setting<'a> {
    pub trees: &'a [Tree<'a>; 2],
    /// What the project defines, with its classes by name and its passes by flag.
    pub ours: Vec<Thing<'a>>,
    pub rivals: Rivals<'a>,
    pub passes: FxHashMap<&'a str, &'a Pass>,
}

type Judge<'a> = Box<dyn Fn(&Mention) -> Verdict + Sync + 'a>;

pub(super) struct Search<'a> {
    pub setting: &'a Setting<'a>,
    /// That of the causes to come.
    pub kind: Kind,
    /// The name of the thing that they are about, if it has gone.
    pub removed: Option<&'a str>,
    causes: Vec<Cause>,
    probes: Vec<(String, (usize, Judge<'a>))>,
}

/// One change to one subject.
pub(super) struct Cause {
    kind: Kind,
    subject: String,
    /// Things go for reasons of their own, so the name of one that has gone keeps it apart.
    apart: Option<String>,
    message: String,
    pub details: Vec<Detail>,
    pub successor: Option<String>,
    pub hints: Vec<String>,
    /// A place that needs no search. If there is one, a use that is judged to break is the
    /// remedy, and clears it.
    pub place: Option<(Location, Verdict)>,
}

impl Changed<'_> {
    pub(super) fn is_gone(self) -> bool {
        self.change.status == Status::Removed
    }
}

/// The verdict if the condition holds, and otherwise harmless.
pub(super) fn when(condition: bool, verdict: Verdict) -> Verdict {
    if condition { verdict } else { Verdict::Harmless }
}

/// Whether it is in C++, be that in a `.td` file.
pub(super) fn is_cpp(mention: &Mention) -> bool {
    matches!(mention.text.language, Language::Cpp | Language::TableGen) && mention.is_code()
}

impl<'a> Search<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        Search { setting, kind: Kind::Mlir, removed: None, causes: Vec::new(), probes: Vec::new() }
    }

    pub fn meaning(&self, qualified: &str) -> Meaning {
        Meaning::new(qualified, &self.setting.rivals)
    }

    /// Starts the cause that the next words are sought for. Those with one message are one finding.
    pub fn cause(&mut self, subject: impl Into<String>, message: impl Into<String>) -> &mut Cause {
        let (subject, message, (details, successor, hints, place)) =
            (subject.into(), message.into(), Default::default());
        let (index, kind) = (self.causes.len(), self.kind);
        self.causes.push(Cause {
            kind,
            subject,
            apart: None,
            message,
            details,
            successor,
            hints,
            place,
        });
        &mut self.causes[index]
    }

    /// Starts the cause that something has gone, or has another name.
    pub fn gone(&mut self, subject: impl Into<String>, successor: Option<&str>) {
        let subject = subject.into();
        let apart = self.removed.map_or_else(|| subject.clone(), str::to_owned);
        let cause = self.cause(subject, "no longer defined");
        (cause.apart, cause.successor) = (Some(apart), successor.map(str::to_owned));
    }

    pub fn seek(
        &mut self,
        word: impl Into<String>,
        judge: impl Fn(&Mention) -> Verdict + Sync + 'a,
    ) {
        self.probes.push((word.into(), (self.causes.len() - 1, Box::new(judge))));
    }

    pub fn run(self, files: &Files) -> Result<Vec<Finding>, Diagnostic> {
        let (causes, words) = (self.causes, Words::new(self.probes)?);
        let in_file = |start: &Location| {
            let Some(text) = Text::new(start.path(), start.file_text()) else { return Vec::new() };
            let judged = words.find_in(start.file_text()).filter_map(|(range, (cause, judge))| {
                let verdict = judge(&Mention { text: &text, range: range.clone() });
                (verdict != Verdict::Harmless).then(|| (*cause, start.in_same_file(range), verdict))
            });
            Vec::from_iter(judged)
        };
        let found = files.map(in_file).into_iter().flatten();
        let (remedies, mut hits): (Vec<_>, Vec<_>) =
            found.partition(|it| causes[it.0].place.is_some());
        let remedied = FxHashSet::from_iter(remedies.iter().map(|it| it.0));
        for (index, cause) in causes.iter().enumerate().filter(|(it, _)| !remedied.contains(it)) {
            hits.extend(cause.place.clone().map(|(place, verdict)| (index, place, verdict)));
        }
        hits.order_by_key(|&(cause, _, verdict)| (Reverse(verdict), cause));
        Ok(group(&causes, hits))
    }
}

/// The hits that break come first, and a place that has one needs no look.
fn group(causes: &[Cause], hits: Vec<(usize, Location, Verdict)>) -> Vec<Finding> {
    let (mut findings, mut said, mut broken) =
        (IndexMap::new(), FxHashSet::default(), FxHashSet::default());
    for (index, place, verdict) in hits {
        let Cause { kind, subject, apart, message, details, successor, hints, .. } = &causes[index];
        let (is_sure, point) =
            (verdict == Verdict::Breaks, (place.path().to_owned(), place.range().start));
        if is_sure {
            broken.insert(point.clone());
        } else if broken.contains(&point) {
            continue;
        }
        // What cannot be judged is told briefly, so its details may differ. So may the methods that
        // one interface now asks for.
        let telling = details.iter().filter(|it| is_sure && it.aspect != "definition");
        let differences = Vec::from_iter(telling.map(|it| (&it.old, &it.new)));
        let entry = findings.entry((kind, message, apart, successor, verdict, differences));
        let is_new_place = said.insert((entry.index(), point));
        let new =
            || Finding { successor: successor.clone(), ..Finding::new(*kind, verdict, message) };
        let (finding, last) = entry.or_insert_with(|| (new(), None));
        if last.replace(index) != Some(index) {
            finding.subjects.push(subject.clone());
            finding.details.extend_from_slice(details);
        }
        let found = if is_sure { Diagnostic::error } else { Diagnostic::warning };
        let found = found(format!("{subject}: {message}")).with_hints(hints.iter().cloned());
        finding.places.extend(is_new_place.then(|| found.at(place)));
    }
    let distinct = |(mut finding, _): (Finding, Option<usize>)| {
        let (mut subjects, mut details) = (FxHashSet::default(), FxHashSet::default());
        finding.subjects.retain(|it| subjects.insert(it.clone()));
        finding.details.retain(|it| details.insert(it.clone()));
        finding
    };
    findings.into_values().map(distinct).collect()
}
