//! Documentation in the format that the editor asks for.

use lsp_types::{Documentation, MarkupContent, MarkupKind};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::client::Client;

/// `formats` is the capability that lists them. An editor that lists none gets plain text.
pub(super) fn content(client: &Client, formats: &str, markdown: String) -> MarkupContent {
    let mut listed = client.capability(formats).as_array().into_iter().flatten();
    match listed.find(|it| *it == "markdown" || *it == "plaintext") {
        Some(first) if first == "markdown" => {
            MarkupContent { kind: MarkupKind::Markdown, value: markdown }
        }
        _ => MarkupContent { kind: MarkupKind::PlainText, value: plain(&markdown) },
    }
}

pub(super) fn documentation(client: &Client, formats: &str, markdown: String) -> Documentation {
    match content(client, formats, markdown) {
        MarkupContent { kind: MarkupKind::PlainText, value } => Documentation::String(value),
        markdown => Documentation::MarkupContent(markdown),
    }
}

fn plain(markdown: &str) -> String {
    let mut text = String::new();
    let end_with = |text: &mut String, line_ends: &str| {
        text.truncate(text.trim_end_matches('\n').len());
        text.push_str(line_ends);
    };
    for event in Parser::new(markdown) {
        match event {
            Event::Text(it) | Event::Code(it) | Event::Html(it) | Event::InlineHtml(it) => {
                text.push_str(&it)
            }
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Start(Tag::Item) => end_with(&mut text, "\n- "),
            Event::End(
                TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::CodeBlock
                | TagEnd::HtmlBlock
                | TagEnd::List(_),
            ) => end_with(&mut text, "\n\n"),
            _ => {}
        }
    }
    text.trim_matches('\n').to_owned()
}
