//! The names and keywords that the evaluator would take at the cursor.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::offers::{CompletionKind, Completions, Offers, Rank};
use crate::diagnostic::Namespace;
use crate::ide::assist::card::{Card, short_line};
use crate::ide::assist::code::{Around, Code, position_in};
use crate::ide::assist::describe;
use crate::ide::symbols::{SCATTERED, distance};
use crate::ide::{Analysis, Mention, Probe, Slot, SymbolKind, Workspace};
use crate::loader::Unincluded;
use crate::ods::op::declared::{self, Wanted};
use crate::ods::prose_of;
use crate::order::Order;
use crate::records::{Record, TypeKind};
use crate::syntax::Tok;

const LONGEST_DETAIL: usize = 100;
/// Fewer letters fit too many names.
const SHORTEST_FOR_UNINCLUDED: usize = 3;
const MOST_UNINCLUDED: usize = 40;
const STATEMENTS: &str =
    "def class let include defm multiclass defvar foreach if defset deftype assert dump";
const ITEMS: &str = "let defvar assert dump";
const TYPES: &str = "string int bit bits list dag code";

/// `token` is the word at the cursor, or the token after the gap that the cursor is in.
pub(super) fn complete(
    workspace: &mut Workspace,
    code: &Code,
    token: usize,
    word: Range<usize>,
    offset: usize,
) -> Completions {
    // Of two names after `let`, the second is the field, even if it is on the next line.
    let names = (token..token + 2).take_while(|&name| code.kind(name) == Tok::Name);
    let field = names.last().filter(|_| code.kind_before(token) == Tok::Let);
    let probed = field.map_or(offset, |field| code.range(field).start);
    let (probe, around) = (workspace.probe(code.path, probed), code.around(token));
    let mut offers = Offers::new(code.source(), word, offset);
    let is_after_include =
        code.kind_before(around.item) == Tok::Include && token == around.item + 1;
    let starts_item = token == around.item && code.kind_before(token) != Tok::Include
        || is_after_include
        || code.kind_before(token) == Tok::Else;
    if starts_item {
        add_keywords(&mut offers, if around.record.is_some() { ITEMS } else { STATEMENTS });
    }
    let Some(probe) = &probe else { return offers.finish() };
    match probe.slot() {
        Slot::Type => add_keywords(&mut offers, TYPES),
        _ if probe.expected().is_some_and(|ty| matches!(ty.kind(), TypeKind::Bit)) => {
            add_keywords(&mut offers, "true false");
        }
        _ => {}
    }
    if add_argument_names(&mut offers, code, &around, token) {
        let wanted = wanted_in_dag(code, &around, token);
        for (mention, fits) in by_habit(probe.candidates(), code, token) {
            let details = move || details(&probe.analysis, mention);
            let kind = CompletionKind::Symbol(mention.kind());
            offers.add(mention.name(), rank(probe, wanted, mention, fits), kind, details);
        }
        add_unincluded(&mut offers, workspace, code, probe.slot());
    }
    offers.finish()
}

/// The names of files that are not included yet. Their types are not known, as nothing has
/// evaluated them.
fn add_unincluded(offers: &mut Offers, workspace: &mut Workspace, code: &Code, slot: Slot) {
    let namespaces: &[Namespace] = match slot {
        Slot::Value => &[Namespace::Value, Namespace::Type],
        Slot::Type | Slot::Parent => &[Namespace::Type],
        Slot::Multiclass => &[Namespace::Multiclass],
        Slot::Let | Slot::Member => return,
    };
    if offers.typed.len() < SHORTEST_FOR_UNINCLUDED {
        offers.has_withheld = true;
        return;
    }
    let (records, typed) = (code.analysis.records(), offers.typed);
    let multiclasses = FxHashSet::from_iter(records.expansion_names());
    let is_taken = |namespace, name: &str| match namespace {
        Namespace::Value => records.def(name).is_some() || records.global(name).is_some(),
        Namespace::Type => records.class(name).is_some(),
        Namespace::Multiclass => multiclasses.contains(name),
    };
    let rank = |namespace, name: &str| {
        let distance = namespaces.contains(&namespace).then(|| distance(typed, name))??;
        (distance < SCATTERED && !is_taken(namespace, name)).then_some(distance)
    };
    let found = workspace.unincluded(code.path, rank, MOST_UNINCLUDED);
    offers.has_withheld |= found.len() == MOST_UNINCLUDED;
    for Unincluded { namespace, name, include } in found {
        let kind = match namespace {
            Namespace::Value => SymbolKind::Def,
            Namespace::Type => SymbolKind::Class,
            Namespace::Multiclass => SymbolKind::Multiclass,
        };
        offers.add_unincluded(name, CompletionKind::Symbol(kind), include);
    }
}

fn add_keywords(offers: &mut Offers, words: &str) {
    words.split(' ').for_each(|word| offers.add_word(word, Rank::Fits, CompletionKind::Keyword));
}

/// At the start of a template argument, those that are not given yet. Tells whether a value may
/// stand here too.
fn add_argument_names<'a>(
    offers: &mut Offers<'a>,
    code: &'a Code,
    around: &Around,
    token: usize,
) -> bool {
    let Some(&open) = around.open.last().filter(|&&open| code.kind(open) == Tok::Less) else {
        return true;
    };
    let elements = code.elements(open);
    let position = position_in(&elements, token);
    let callee = open.checked_sub(1).and_then(|name| code.mention(name));
    let is_declared =
        matches!(code.kind_before(open.saturating_sub(1)), Tok::Class | Tok::Multiclass);
    let Some(callee) = callee.filter(|_| elements[position].start == token && !is_declared) else {
        return true;
    };
    let positional = elements[..position].iter().take_while(|it| code.key(it).is_none()).count();
    let others = elements.iter().filter(|element| element.start != token);
    let named = Vec::from_iter(others.filter_map(|element| code.key(element)));
    let has_sign = code.key(&elements[position]).is_some();
    for parameter in code.analysis.parameters(callee).into_iter().skip(positional) {
        if !named.contains(&parameter.name()) {
            let label = format!("{}{}", parameter.name(), if has_sign { "" } else { " = " });
            offers.add(
                label,
                Rank::Possible,
                CompletionKind::Symbol(SymbolKind::Argument),
                move || {
                    let mut card = Card::default();
                    card.verbatim(&describe::comment(parameter));
                    (describe::parameter(parameter), card)
                },
            );
        }
    }
    positional == position && !has_sign
}

/// The language gives a dag's parts no types, but ODS does.
fn wanted_in_dag(code: &Code, around: &Around, token: usize) -> Option<Wanted> {
    let open = around.open.last().copied().filter(|&open| code.opens_dag(open))?;
    let class = around.call.and_then(|open| code.mention(open.checked_sub(1)?)?.records().pop());
    let field = code.target_of(around.item).map_or("", |name| code.text(name));
    declared::wanted_in_dag(class.filter(|class| class.is_class()), field, token == open + 1)
}

/// Template arguments and loop variables come first, then the names that the file uses most at
/// such a place, or at any.
fn by_habit<'a>(
    mut candidates: Vec<(Mention<'a>, bool)>,
    code: &Code,
    cursor: usize,
) -> Vec<(Mention<'a>, bool)> {
    let mut uses = FxHashMap::<_, (usize, usize)>::default();
    let all = 0..code.count_before(usize::MAX);
    for name in all.filter(|&token| token != cursor && code.kind(token) == Tok::Name) {
        let (alike, any) = uses.entry(code.text(name)).or_default();
        *alike += usize::from(code.kind_before(name) == code.kind_before(cursor));
        *any += 1;
    }
    candidates.order_by_key(|(mention, _)| {
        let is_local = matches!(mention.kind(), SymbolKind::Argument | SymbolKind::Iterator);
        (!is_local).then(|| Reverse(uses.get(mention.name()).copied()))
    });
    candidates
}

fn rank(probe: &Probe, wanted: Option<Wanted>, mention: Mention, fits: bool) -> Rank {
    let is_unfit = !fits && probe.expected().is_some();
    match (probe.slot(), mention.kind(), wanted) {
        (Slot::Value, SymbolKind::Class | SymbolKind::Def, Some(wanted)) => {
            match mention.records().pop() {
                Some(record) if wanted.takes(record) => Rank::Fits,
                Some(record) if wanted.seldom_takes(record) => Rank::Possible,
                _ => Rank::Unfit,
            }
        }
        (Slot::Value, SymbolKind::Field, Some(_)) => Rank::Unfit,
        (Slot::Member, ..) if is_unfit => Rank::Possible,
        _ if is_unfit => Rank::Unfit,
        (Slot::Value, _, Some(_)) | (Slot::Value, SymbolKind::Field, _) => Rank::Possible,
        _ => Rank::Fits,
    }
}

fn details(analysis: &Analysis, mention: Mention) -> (String, Card) {
    let mut card = Card::default();
    let detail = match mention.kind() {
        SymbolKind::Def => {
            let def = mention.records().pop();
            card.sentence(def.map_or("", |def| prose_of(def).0));
            let parents = def.into_iter().flat_map(Record::direct_superclasses);
            Vec::from_iter(parents.map(Record::name)).join(", ")
        }
        SymbolKind::Class | SymbolKind::Multiclass | SymbolKind::Deftype => {
            describe::declaration(analysis, mention).replace("<\n  ", "<")
        }
        _ => mention.ty().map_or(String::new(), |ty| ty.to_string()),
    };
    card.verbatim(&describe::comment(mention));
    (short_line(&detail, LONGEST_DETAIL), card)
}
