//! Requests about names: where they are defined and used, and what they are.

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentHighlightParams, GotoDefinitionParams,
    GotoDefinitionResponse, Location, MessageType, Position, PrepareRenameResponse,
    ReferenceParams, RenameParams, SemanticToken, SemanticTokens, SemanticTokensParams,
    SemanticTokensResult, TextDocumentPositionParams, WorkspaceEdit, WorkspaceSymbolParams,
    WorkspaceSymbolResponse,
};

use super::layout::{symbol, symbol_kind};
use super::state::{Answer, State, failure};
use super::transport;
use crate::ide::{self, Place, SymbolKind};

pub(super) const TOKEN_TYPES: [&str; 7] =
    ["class", "macro", "enumMember", "property", "parameter", "variable", "type"];

/// An index into [`TOKEN_TYPES`].
fn token_type(kind: SymbolKind) -> u32 {
    match kind {
        SymbolKind::Class => 0,
        SymbolKind::Multiclass => 1,
        SymbolKind::Def | SymbolKind::Defm => 2,
        SymbolKind::Field => 3,
        SymbolKind::Argument => 4,
        SymbolKind::Variable | SymbolKind::Defset | SymbolKind::Iterator => 5,
        SymbolKind::Deftype => 6,
    }
}

fn locations(state: &mut State, places: Vec<Place>) -> Vec<Location> {
    places.into_iter().filter_map(|place| state.location(place)).collect()
}

pub(super) fn definition(
    state: &mut State,
    params: GotoDefinitionParams,
) -> Answer<Option<GotoDefinitionResponse>> {
    let (document, offset) = state.cursor(&params.text_document_position_params)?;
    let mut places = state.workspace.definition(&document.path, offset);
    if places.is_empty() {
        places.extend(ide::dollar_definition(&mut state.workspace, &document.real_path, offset));
    }
    if places.is_empty() {
        places = ide::cast_definitions(&mut state.workspace, &document.real_path, offset);
    }
    Ok(Some(locations(state, places).into()))
}

pub(super) fn references(
    state: &mut State,
    params: ReferenceParams,
) -> Answer<Option<Vec<Location>>> {
    let (document, offset) = state.cursor(&params.text_document_position)?;
    let places =
        state.workspace.references(&document.path, offset, params.context.include_declaration);
    Ok(Some(locations(state, places)))
}

pub(super) fn highlights(
    state: &mut State,
    params: DocumentHighlightParams,
) -> Answer<Option<Vec<DocumentHighlight>>> {
    let (document, offset) = state.cursor(&params.text_document_position_params)?;
    let analysis = state.analysis(&document)?;
    let highlight = |range, is_definition| DocumentHighlight {
        range: document.lines.range(range),
        kind: Some(match is_definition {
            true => DocumentHighlightKind::WRITE,
            false => DocumentHighlightKind::READ,
        }),
    };
    let Some(sought) = analysis.mention_at(&document.real_path, offset) else {
        let found = state.workspace.dollar_highlights(&document.path, offset).into_iter();
        let found = Vec::from_iter(found.map(|it| highlight(it.place.range, it.is_definition)));
        return Ok(Some(found).filter(|found| !found.is_empty()));
    };
    let all = analysis.mentions_in(&document.real_path).into_iter();
    let same =
        all.filter(|it| it.name() == sought.name() && it.definition() == sought.definition());
    Ok(Some(same.map(|it| highlight(it.location().range(), it.is_definition())).collect()))
}

pub(super) fn prepare_rename(
    state: &mut State,
    params: TextDocumentPositionParams,
) -> Answer<Option<PrepareRenameResponse>> {
    let (document, offset) = state.cursor(&params)?;
    let name = state.workspace.prepare_rename(&document.path, offset).map_err(failure)?;
    Ok(Some(PrepareRenameResponse::Range(document.lines.range(name))))
}

pub(super) fn rename(state: &mut State, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let (document, offset) = state.cursor(&params.text_document_position)?;
    let renaming =
        state.workspace.rename(&document.path, offset, &params.new_name).map_err(failure)?;
    let mut edits = Vec::new();
    for places in renaming.places.chunk_by(|one, next| one.path == next.path) {
        let path = &places[0].path;
        let file = state.document_at(path);
        let file = file.ok_or_else(|| failure(format!("cannot read `{}`", path.display())))?;
        let own = places.iter().map(|place| file.replace(place.range.clone(), &renaming.name));
        let own = own.collect::<Result<_, _>>().map_err(failure)?;
        edits.push((file, own));
    }
    // Every editor shows a message, and few show the annotations of an edit.
    renaming.notice.into_iter().for_each(|notice| transport::show(MessageType::INFO, notice));
    Ok(Some(state.workspace_edit(edits)))
}

pub(super) fn symbols(
    state: &mut State,
    params: WorkspaceSymbolParams,
) -> Answer<Option<WorkspaceSymbolResponse>> {
    let knows_all = state.client.can("workspace/symbol/symbolKind/valueSet");
    let found = state.workspace.symbols(&params.query).into_iter();
    let found = found.filter_map(|(kind, name, place)| {
        Some(symbol(name, symbol_kind(kind, knows_all), state.location(place)?, None))
    });
    Ok(Some(WorkspaceSymbolResponse::Flat(found.collect())))
}

pub(super) fn semantic_tokens(
    state: &mut State,
    params: SemanticTokensParams,
) -> Answer<Option<SemanticTokensResult>> {
    let document = state.document(&params.text_document.uri)?;
    let analysis = state.analysis(&document)?;
    let (mut data, mut previous) = (Vec::new(), lsp_types::Range::default());
    for mention in analysis.mentions_in(&document.real_path) {
        let range = document.lines.range(mention.location().range());
        let Position { line, character } = range.start;
        // A computed name may span lines, or hold other names.
        if range.start < previous.end || line != range.end.line || range.start == range.end {
            continue;
        }
        let delta_line = line - previous.start.line;
        data.push(SemanticToken {
            delta_line,
            delta_start: character - if delta_line == 0 { previous.start.character } else { 0 },
            length: range.end.character - character,
            token_type: token_type(mention.kind()),
            token_modifiers_bitset: mention.is_definition().into(),
        });
        previous = range;
    }
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}
