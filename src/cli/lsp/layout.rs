//! Requests that need only the syntax of one file.

use std::ops::Range;

use lsp_types::{
    DocumentFormattingParams, DocumentRangeFormattingParams, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolResponse, FoldingRange, FoldingRangeKind, FoldingRangeParams, Location,
    SymbolInformation, TextEdit,
};

use super::document::Document;
use super::state::{Answer, State, failure};
use crate::ide::{self, Fold, FoldKind, Heading, SymbolKind};
use crate::loader::Loader;
use crate::project::Styles;

/// An editor that lists no kinds knows only those of the protocol's first version.
pub(super) fn symbol_kind(kind: SymbolKind, knows_all: bool) -> lsp_types::SymbolKind {
    use lsp_types::SymbolKind as Kind;
    match kind {
        SymbolKind::Def | SymbolKind::Defm if !knows_all => Kind::CONSTANT,
        SymbolKind::Argument | SymbolKind::Deftype if !knows_all => Kind::VARIABLE,
        SymbolKind::Class => Kind::CLASS,
        SymbolKind::Multiclass => Kind::FUNCTION,
        SymbolKind::Def | SymbolKind::Defm => Kind::STRUCT,
        SymbolKind::Field => Kind::FIELD,
        SymbolKind::Argument | SymbolKind::Deftype => Kind::TYPE_PARAMETER,
        SymbolKind::Variable | SymbolKind::Iterator => Kind::VARIABLE,
        SymbolKind::Defset => Kind::ARRAY,
    }
}

#[expect(deprecated, reason = "the field must be given")]
pub(super) fn symbol(
    name: String,
    kind: lsp_types::SymbolKind,
    location: Location,
    container_name: Option<String>,
) -> SymbolInformation {
    SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name }
}

pub(super) fn symbols(
    state: &mut State,
    params: DocumentSymbolParams,
) -> Answer<Option<DocumentSymbolResponse>> {
    let document = state.document(&params.text_document.uri)?;
    let knows_all = state.client.can("textDocument/documentSymbol/symbolKind/valueSet");
    let outline = ide::outline(document.syntax());
    Ok(Some(
        match state.client.can("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
            true => nested(&document, outline, knows_all).into(),
            false => flat(&document, outline, None, knows_all).into(),
        },
    ))
}

#[expect(deprecated, reason = "the field must be given")]
fn nested(document: &Document, headings: Vec<Heading>, knows_all: bool) -> Vec<DocumentSymbol> {
    let convert = |heading: Heading| DocumentSymbol {
        name: heading.label,
        detail: Some(heading.detail).filter(|detail| !detail.is_empty()),
        kind: symbol_kind(heading.kind, knows_all),
        tags: None,
        deprecated: None,
        range: document.lines.range(heading.whole),
        selection_range: document.lines.range(heading.name),
        children: Some(nested(document, heading.children, knows_all)).filter(|all| !all.is_empty()),
    };
    headings.into_iter().map(convert).collect()
}

fn flat(
    document: &Document,
    headings: Vec<Heading>,
    parent: Option<&str>,
    knows_all: bool,
) -> Vec<SymbolInformation> {
    let convert = |Heading { label, kind, whole, children, .. }| {
        let children = flat(document, children, Some(&label), knows_all);
        let own = symbol(
            label,
            symbol_kind(kind, knows_all),
            document.location(whole),
            parent.map(Into::into),
        );
        std::iter::once(own).chain(children)
    };
    headings.into_iter().flat_map(convert).collect()
}

pub(super) fn folds(
    state: &mut State,
    params: FoldingRangeParams,
) -> Answer<Option<Vec<FoldingRange>>> {
    let document = state.document(&params.text_document.uri)?;
    let convert = |Fold { range, kind }| FoldingRange {
        start_line: document.lines.position(range.start).line,
        end_line: document.lines.position(range.end).line,
        kind: match kind {
            FoldKind::Code => None,
            FoldKind::Comment => Some(FoldingRangeKind::Comment),
            FoldKind::Includes => Some(FoldingRangeKind::Imports),
            FoldKind::Region => Some(FoldingRangeKind::Region),
        },
        ..FoldingRange::default()
    };
    let mut folds = Vec::from_iter(ide::folds(document.syntax()).into_iter().map(convert));
    // Of those that start on one line, an editor can offer only one.
    folds.dedup_by_key(|fold| fold.start_line);
    Ok(Some(folds))
}

pub(super) fn format(
    state: &mut State,
    params: DocumentFormattingParams,
) -> Answer<Option<Vec<TextEdit>>> {
    format_within(&*state.document(&params.text_document.uri)?, 0..usize::MAX)
}

pub(super) fn format_range(
    state: &mut State,
    params: DocumentRangeFormattingParams,
) -> Answer<Option<Vec<TextEdit>>> {
    let document = state.document(&params.text_document.uri)?;
    format_within(&document, document.lines.offsets(params.range))
}

fn format_within(document: &Document, wanted: Range<usize>) -> Answer<Option<Vec<TextEdit>>> {
    let old = document.lines.text();
    let new = Styles::new(Loader::new()).format(&document.path, document.syntax(), old.as_bytes());
    let new = new.map(|new| String::from_utf8_lossy(&new).into_owned()).map_err(|error| {
        let first = error.to_string().lines().next().unwrap_or_default().to_owned();
        failure(format!("the file is left as it is: {first}"))
    })?;
    let is_wanted = |gap: &Range<usize>| gap.end >= wanted.start && gap.end < wanted.end;
    let changed = gaps(old).zip(gaps(&new)).map(|(gap, other)| (gap, &new[other]));
    let changed = changed.filter(|(gap, text)| is_wanted(gap) && old[gap.clone()] != **text);
    let edits = changed.map(|(gap, text)| document.replace(gap, text));
    edits.collect::<Result<_, _>>().map(Some).map_err(failure)
}

/// The white space before each other character, and at the end. Formatting changes only these, so to
/// replace them one by one leaves the cursor and the editor's marks in place.
fn gaps(text: &str) -> impl Iterator<Item = Range<usize>> {
    let others = text.match_indices(|character: char| !character.is_whitespace());
    let others = others.chain([(text.len(), "")]);
    others.scan(0, |start, (at, other)| Some(std::mem::replace(start, at + other.len())..at))
}
