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

/// The answer to `initialize`.
pub(super) fn capabilities(client: &Client) -> Value {
    let legend = json!({
        "tokenTypes": navigation::TOKEN_TYPES,
        "tokenModifiers": ["declaration"],
    });
    // An editor that knows only commands could not carry out a fix.
    let fixes = match client.can("textDocument/codeAction/codeActionLiteralSupport") {
        true => json!({ "codeActionKinds": ["quickfix"] }),
        false => json!(false),
    };
    let rename = match client.can("textDocument/rename/prepareSupport") {
        true => json!({ "prepareProvider": true }),
        false => json!(true),
    };
    let capabilities = json!({
        "positionEncoding": client.encoding().1,
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": {},
        },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        "codeActionProvider": fixes,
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
        "renameProvider": rename,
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
