//! The requests that the server answers, and how it announces them.

use lsp_server::ErrorCode;
use lsp_types::request::{self, Request};
use serde_json::{Value, json};

use super::client::Client;
use super::state::{Answer, State, refusal};
use super::{assist, diagnostics, layout, navigation};

macro_rules! requests {
    ($($request:ident => $answer:path,)*) => {
        pub(super) fn answer(state: &mut State, method: &str, params: Value) -> Answer<Value> {
            match method {
                $(request::$request::METHOD => call::<request::$request>($answer, state, params),)*
                _ => Err(refusal(ErrorCode::MethodNotFound, format!("tdr does not answer `{method}`"))),
            }
        }
    };
}

requests! {
    CodeActionRequest => diagnostics::code_actions,
    Completion => assist::complete,
    DocumentHighlightRequest => navigation::highlights,
    DocumentSymbolRequest => layout::symbols,
    FoldingRangeRequest => layout::folds,
    Formatting => layout::format,
    GotoDefinition => navigation::definition,
    HoverRequest => assist::hover,
    InlayHintRequest => assist::inlay_hints,
    PrepareRenameRequest => navigation::prepare_rename,
    RangeFormatting => layout::format_range,
    References => navigation::references,
    Rename => navigation::rename,
    SemanticTokensFullRequest => navigation::semantic_tokens,
    SignatureHelpRequest => assist::signature,
    WorkspaceSymbolRequest => navigation::symbols,
}

/// Whether the editor asks this by itself, and asks again after an edit.
pub(super) fn only_draws(method: &str) -> bool {
    [
        request::CodeActionRequest::METHOD,
        request::DocumentHighlightRequest::METHOD,
        request::InlayHintRequest::METHOD,
        request::SemanticTokensFullRequest::METHOD,
    ]
    .contains(&method)
}

/// The answer to `initialize`.
pub(super) fn capabilities(client: &Client) -> Value {
    let legend = json!({
        "tokenTypes": navigation::TOKEN_TYPES,
        "tokenModifiers": ["declaration"],
    });
    let capabilities = json!({
        "positionEncoding": client.encoding().1,
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": {},
        },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "completionProvider": { "triggerCharacters": ["!", ".", "$", "\"", "/"] },
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentRangeFormattingProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": { "legend": legend, "full": true },
        "signatureHelpProvider": { "triggerCharacters": ["<", "(", ","] },
        "workspaceSymbolProvider": true,
    });
    let about = json!({ "name": "tdr", "version": env!("CARGO_PKG_VERSION") });
    json!({ "capabilities": capabilities, "serverInfo": about })
}

fn call<R: Request>(
    answer: fn(&mut State, R::Params) -> Answer<R::Result>,
    state: &mut State,
    params: Value,
) -> Answer<Value> {
    let params =
        serde_json::from_value(params).map_err(|it| refusal(ErrorCode::InvalidParams, it))?;
    Ok(json!(answer(state, params)?))
}
