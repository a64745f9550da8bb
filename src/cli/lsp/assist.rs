//! Requests for help at the cursor: hover, completion, signatures and inlay hints.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionResponse,
    Hover, HoverContents, HoverParams, InlayHint, InlayHintKind, InlayHintParams,
    ParameterInformation, ParameterLabel, SignatureHelp, SignatureHelpParams, SignatureInformation,
};

use super::markup::{content, documentation};
use super::state::{Answer, State};
use crate::fix::include_edit;
use crate::ide::{self, CompletionKind, InlayKind, SymbolKind};

const HOVER_FORMATS: &str = "textDocument/hover/contentFormat";
const COMPLETION_FORMATS: &str = "textDocument/completion/completionItem/documentationFormat";
const SIGNATURE_FORMATS: &str =
    "textDocument/signatureHelp/signatureInformation/documentationFormat";

pub(super) fn hover(state: &mut State, params: HoverParams) -> Answer<Option<Hover>> {
    let (document, offset) = state.cursor(&params.text_document_position_params)?;
    Ok(ide::hover(&mut state.workspace, &document.real_path, offset).map(|hover| Hover {
        contents: HoverContents::Markup(content(&state.client, HOVER_FORMATS, hover.markdown)),
        range: Some(document.lines.range(hover.range)),
    }))
}

pub(super) fn complete(
    state: &mut State,
    params: CompletionParams,
) -> Answer<Option<CompletionResponse>> {
    let (document, offset) = state.cursor(&params.text_document_position)?;
    let found = ide::complete(&mut state.workspace, &document.real_path, offset);
    let knows_all = state.client.can("textDocument/completion/completionItemKind/valueSet");
    let items = found.items.into_iter().enumerate().filter_map(|(position, item)| {
        let include = item.include.as_ref().map(|file| {
            let splice = include_edit(document.syntax(), found.replaces.start, file);
            document.replace(splice.range, &splice.text).map(|edit| vec![edit])
        });
        Some(CompletionItem {
            additional_text_edits: include.transpose().ok()?,
            kind: Some(completion_kind(item.kind, knows_all)),
            detail: Some(item.detail).filter(|detail| !detail.is_empty()),
            documentation: item
                .markdown
                .map(|it| documentation(&state.client, COMPLETION_FORMATS, it)),
            sort_text: Some(format!("{position:04}")),
            // Without one, the editor replaces the word at its own cursor.
            text_edit: document.replace(found.replaces.clone(), &item.label).ok().map(Into::into),
            label: item.label,
            ..CompletionItem::default()
        })
    });
    Ok(Some(CompletionList { is_incomplete: found.is_incomplete, items: items.collect() }.into()))
}

/// An editor that lists no kinds knows only those of the protocol's first version.
fn completion_kind(kind: CompletionKind, knows_all: bool) -> CompletionItemKind {
    use CompletionKind::*;
    use SymbolKind::*;
    match kind {
        Symbol(Def | Defm) if !knows_all => CompletionItemKind::VALUE,
        Symbol(Deftype) if !knows_all => CompletionItemKind::KEYWORD,
        Operator if !knows_all => CompletionItemKind::FUNCTION,
        Folder if !knows_all => CompletionItemKind::FILE,
        Symbol(Class) => CompletionItemKind::CLASS,
        Symbol(Multiclass) => CompletionItemKind::MODULE,
        Symbol(Def | Defm) => CompletionItemKind::CONSTANT,
        Symbol(Field) => CompletionItemKind::FIELD,
        Symbol(Argument | Variable | Defset | Iterator) | DollarName => {
            CompletionItemKind::VARIABLE
        }
        Symbol(Deftype) => CompletionItemKind::TYPE_PARAMETER,
        Method => CompletionItemKind::METHOD,
        Keyword => CompletionItemKind::KEYWORD,
        Operator => CompletionItemKind::OPERATOR,
        File => CompletionItemKind::FILE,
        Folder => CompletionItemKind::FOLDER,
    }
}

pub(super) fn signature(
    state: &mut State,
    params: SignatureHelpParams,
) -> Answer<Option<SignatureHelp>> {
    let (document, offset) = state.cursor(&params.text_document_position_params)?;
    let Some(found) = ide::signature_help(&mut state.workspace, &document.real_path, offset) else {
        return Ok(None);
    };
    let takes_offsets = state.client.can(
        "textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
    );
    // Offsets in a label are in UTF-16, whatever the encoding of positions.
    let units = |end: usize| found.label[..end].encode_utf16().count() as u32;
    let parameters = found.parameters.iter().map(|range| ParameterInformation {
        label: match takes_offsets {
            true => ParameterLabel::LabelOffsets([units(range.start), units(range.end)]),
            false => ParameterLabel::Simple(found.label[range.clone()].to_owned()),
        },
        documentation: None,
    });
    let active_parameter = found.active.map(|active| active as u32);
    let signature = SignatureInformation {
        // An index that is missing or out of range means the first, unless there are none.
        parameters: Some(parameters.filter(|_| active_parameter.is_some()).collect()),
        label: found.label,
        documentation: found.markdown.map(|it| documentation(&state.client, SIGNATURE_FORMATS, it)),
        active_parameter: None,
    };
    Ok(Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter,
    }))
}

pub(super) fn inlay_hints(
    state: &mut State,
    params: InlayHintParams,
) -> Answer<Option<Vec<InlayHint>>> {
    let document = state.document(&params.text_document.uri)?;
    let range = document.lines.offsets(params.range);
    let hints = ide::inlay_hints(&mut state.workspace, &document.real_path, range).into_iter();
    let hints = hints.map(|hint| {
        let is_parameter = hint.kind == InlayKind::Parameter;
        InlayHint {
            position: document.lines.position(hint.offset),
            label: hint.label.into(),
            kind: is_parameter.then_some(InlayHintKind::PARAMETER),
            text_edits: None,
            tooltip: None,
            padding_left: Some(!is_parameter),
            padding_right: Some(is_parameter),
            data: None,
        }
    });
    Ok(Some(hints.collect()))
}
