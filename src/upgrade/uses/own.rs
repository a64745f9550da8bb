//! What is told at the project's own defs: how they come out differently, and what they must define.

use rustc_hash::FxHashMap;

use super::methods::implementers;
use super::search::{Search, is_cpp, when};
use crate::diff::{Detail, Verdict};
use crate::document::{self, Document};
use crate::ods::model::select::definitions;
use crate::records::Record;
use crate::source::Location;
use crate::upgrade::Reading;
use crate::upgrade::comparison::{Changed, Thing};
use crate::upgrade::formats::FIELD;
use crate::upgrade::text::{has_word, short_name};

/// A new method matters if at least one in so many of MLIR's files with its interface define it.
const RAREST_DEFINITION: usize = 3;

/// The project's defs, by the file and the line that a document gives them.
pub(super) struct Definitions<'r> {
    reading: &'r Reading,
    records: FxHashMap<(String, usize), Record<'r>>,
}

impl<'r> Definitions<'r> {
    pub fn of(reading: &'r Reading) -> Self {
        let all = reading.roots.iter().flat_map(|records| {
            definitions(records)
                .chain(records.defs_of("Interface"))
                .chain(records.defs_of("PassBase"))
        });
        let own = all.filter(|&it| reading.definition(it).is_some()).map(|record| {
            let at = document::Location::from(record.location());
            ((at.file, at.line), record)
        });
        Definitions { reading, records: own.collect() }
    }

    pub fn has(&self, at: &document::Location) -> bool {
        self.records.contains_key(&(at.file.clone(), at.line))
    }

    fn find(&self, thing: Thing) -> Option<(Record<'r>, Location)> {
        let near = *self.records.get(&(thing.location.file.clone(), thing.location.line))?;
        // A loop or a multiclass makes several defs on one line.
        let record = near.records().def(thing.def).filter(|it| !it.is_anonymous()).unwrap_or(near);
        Some((record, self.reading.definition(record)?))
    }
}

pub(super) fn seek<'a>(
    search: &mut Search<'a>,
    it: Changed<'a>,
    definitions: &Definitions,
    documents: [&Document; 2],
) {
    let Some((record, place)) = it.new.and_then(|new| definitions.find(new)) else { return };
    let writes_format =
        record.field(FIELD).is_some_and(|it| definitions.reading.owns(&it.location()));
    for detail in it.change.details.iter().filter(|it| it.impact.is_breaking()) {
        let verdict = detail.impact.verdict();
        let (message, verdict) = match detail.aspect {
            "definition" if detail.old.is_none() => {
                must_define(search, it, detail, place.clone(), documents);
                continue;
            }
            // Only a fix can have changed that.
            "format" if writes_format => continue,
            "format" | "syntax" => ("its syntax changes", verdict),
            "inference" => ("its result types are no longer inferred", verdict),
            "trait" => ("its traits change", verdict),
            // These break only some uses, and the search for those finds them.
            "definition"
            | "signature"
            | "implemented signature"
            | "place"
            | "prop-dict"
            | "has_strict_properties" => continue,
            "constraint" | "accepts" | "condition" => ("may refuse what it took", Verdict::Unknown),
            _ => ("its parts, builders or methods change", Verdict::Unknown),
        };
        let cause = search.cause(&it.change.name, message);
        (cause.details, cause.place) = (vec![detail.clone()], Some((place.clone(), verdict)));
    }
}

/// A method that an interface now asks for. A definition in the project's C++ clears it.
fn must_define<'a>(
    search: &mut Search<'a>,
    it: Changed<'a>,
    detail: &Detail,
    place: Location,
    documents: [&Document; 2],
) {
    let method = detail.part.as_deref().unwrap_or_default();
    let [was, is] = documents.map(|document| {
        let mut all = document.interfaces.iter().flatten();
        all.find(|interface| {
            interface.methods.iter().any(|it| it.name == method)
                && it.old.implements(&interface.cpp_class)
        })
    });
    // No other trait can have had a method that the interface itself supplied.
    let verdict = if was.is_some() { Verdict::Breaks } else { detail.impact.verdict() };
    let interface = is.map_or("its interfaces".to_owned(), |it| format!("`{}`", it.name));
    let [old, new] = search.setting.trees;
    let file = is.map(|it| new.relative(&it.location.file));
    let [before, after] = [old, new].map(|tree| file.and_then(|it| tree.text(it)).unwrap_or(""));
    let cause = search.cause(&it.change.name, format!("must define more methods of {interface}"));
    (cause.details, cause.place) = (vec![detail.clone()], Some((place, verdict)));
    cause.hints = new_traits(before, after);
    let class = short_name(it.old.cpp_class);
    search.seek(method, move |it| {
        when(
            is_cpp(it) && it.is_declared() && short_name(it.qualifier().0) == class,
            Verdict::Breaks,
        )
    });
}

/// A hint for each native trait that an interface's file gains, with the comment above it.
fn new_traits(old: &str, new: &str) -> Vec<String> {
    let lines = std::iter::once("").chain(new.lines()).zip(new.lines());
    let hints = lines.filter_map(|(above, line)| {
        let (name, class) = line.strip_prefix("def ")?.split_once(':')?;
        let (name, comment) = (name.trim(), above.strip_prefix("//").unwrap_or_default());
        (class.trim_start().starts_with("Native") && !has_word(old, name))
            .then(|| format!("the new trait `{name}` may define some of them.{comment}"))
    });
    hints.collect()
}

/// A new method of an interface may have a default that only keeps old code compiling. It is taken
/// for one if many of MLIR's own implementers replace it.
pub(super) fn seek_implementers<'a>(
    search: &mut Search<'a>,
    it: Changed<'a>,
    definitions: &Definitions,
) {
    let added = it.change.details.iter().filter(|it| it.aspect == "method" && it.old.is_none());
    let new = &search.setting.trees[1];
    for detail in added.filter(|_| it.change.kind == "interface") {
        let (implementers, name) =
            (implementers(search, it.old), detail.part.as_deref().unwrap_or_default());
        // The interface's own file has both words.
        let others_with = |word| new.files_with(word).saturating_sub(1);
        if implementers.is_empty()
            || others_with(name) * RAREST_DEFINITION < others_with(it.old.def).max(1)
        {
            continue;
        }
        for thing in implementers.into_iter().filter(|it| !declares(*it, name)) {
            let Some((_, place)) = definitions.find(thing) else { continue };
            let interface = short_name(it.old.cpp_class);
            let message =
                format!("`{interface}` gains methods whose defaults MLIR's own dialects replace");
            let cause = search.cause(thing.op.map_or(thing.cpp_class, |op| &op.name), message);
            (cause.details, cause.place) = (vec![detail.clone()], Some((place, Verdict::Unknown)));
        }
    }
}

fn declares(thing: Thing, method: &str) -> bool {
    let of_def = thing
        .attr_or_type
        .map(|it| (it.declared_methods.as_deref().unwrap_or_default(), &it.extra_methods));
    let lists = thing.op.map(|it| (&it.declared_methods[..], &it.extra_methods)).or(of_def);
    lists.is_some_and(|(declared, extra)| {
        declared.iter().any(|it| it.name == method)
            || extra.iter().flatten().any(|it| it.name == method)
    })
}
