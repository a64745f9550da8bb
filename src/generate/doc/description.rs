//! Keeping a user's Markdown from affecting the rest of the page.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::html::{is_text, runs_code};

/// Markdown has no deeper heading.
pub(super) const DEEPEST_HEADING: usize = 6;

/// Each pass mends one level of HTML. Text that needs more is shown verbatim.
const MOST_PASSES: usize = 32;

type Edit = (Range<usize>, String);
type Placed<'t> = (Event<'t>, Range<usize>);

/// The same Markdown with nothing left open and nothing that runs, and with its headings deeper than `level`.
pub(crate) fn contain(markdown: &str, level: usize) -> String {
    let mut text = markdown.to_owned();
    for _ in 0..MOST_PASSES {
        let events = Vec::from_iter(events(&text));
        let mut edits = escape_html(&text, &events);
        if edits.is_empty() {
            edits = escape_links(&text, &events);
        }
        if edits.is_empty() {
            edits = disarm_directives(&text);
        }
        if edits.is_empty() {
            return close_fence(apply(&text, deepen_headings(&text, &events, level)));
        }
        text = apply(&text, edits);
    }
    fenced("", markdown)
}

fn events(text: &str) -> impl Iterator<Item = Placed<'_>> {
    Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter()
}

/// The edits are in order and do not overlap.
fn apply(text: &str, edits: Vec<Edit>) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        edited.extend([&text[done..range.start], &replacement]);
        done = range.end;
    }
    edited + &text[done..]
}

/// Only the first tag of each piece of HTML is escaped, since the rest may then be Markdown.
fn escape_html(text: &str, events: &[Placed]) -> Vec<Edit> {
    let is_html =
        |event: &Event| matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_));
    let (mut end_tags, mut edits) = (Vec::new(), Vec::new());
    for (_, piece) in events.iter().filter(|(it, _)| is_html(it)).rev() {
        let html = text[piece.clone()].to_ascii_lowercase();
        let starts = html.rmatch_indices('<').map(|(at, _)| at);
        let first = starts.filter(|&at| is_text(&html[at + 1..], &mut end_tags)).min();
        edits.extend(first.map(|at| piece.start + at).map(|at| (at..at + 1, "&lt;".into())));
    }
    edits.reverse();
    edits
}

/// Makes text of a link that would run code, and of `<mlir::Type>`, which Markdown takes for a link.
fn escape_links(text: &str, events: &[Placed]) -> Vec<Edit> {
    let escape = |(event, at): &Placed| {
        let Event::Start(
            Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. },
        ) = event
        else {
            return None;
        };
        let is_bare = *link_type == LinkType::Autolink;
        let start = at.start + text[at.clone()].find(['<', '['])?;
        let edit = (start..start + 1, if is_bare { "&lt;" } else { "\\[" }.to_owned());
        let is_cpp = is_bare && dest_url.split('/').next().is_some_and(|it| it.contains("::"));
        (is_cpp || runs_code(dest_url)).then_some(edit)
    };
    events.iter().filter_map(escape).collect()
}

/// Makes a plain block of each MyST directive that would pass raw HTML on, or read a file.
fn disarm_directives(text: &str) -> Vec<Edit> {
    let disarm = |(at, _): (usize, _)| {
        let is_fence =
            ["```", "~~~", ":::"].iter().any(|it| text[..at].trim_end_matches(' ').ends_with(it));
        let name =
            text[at + 1..].split('}').next().filter(|_| is_fence)?.trim().to_ascii_lowercase();
        ["raw", "eval-rst", "include", "literalinclude"]
            .contains(&&*name)
            .then(|| (at..at, "text ".to_owned()))
    };
    text.match_indices('{').filter_map(disarm).collect()
}

fn deepen_headings(text: &str, events: &[Placed], level: usize) -> Vec<Edit> {
    let heading = |(event, range): &Placed| match *event {
        Event::End(TagEnd::Heading(own)) => Some((own as usize, range.clone())),
        _ => None,
    };
    let headings: Vec<(_, Range<_>)> = events.iter().filter_map(heading).collect();
    let highest = headings.iter().map(|&(own, _)| own).min().unwrap_or(DEEPEST_HEADING);
    let shift = (level + 1).saturating_sub(highest);
    let deepen = |(own, range): (usize, Range<usize>)| {
        let marks = "#".repeat((own + shift).min(DEEPEST_HEADING));
        let source = text[range.clone()].trim_end();
        match source.rsplit_once('\n') {
            Some((underlined, _)) => {
                let title = underlined.replace('\n', " ");
                (range.start..range.start + source.len(), format!("{marks} {title}"))
            }
            None => {
                let end = source.len() - source.trim_start().trim_start_matches('#').len();
                (range.start..range.start + end, marks)
            }
        }
    };
    headings.into_iter().filter(|_| shift > 0).map(deepen).collect()
}

fn close_fence(text: String) -> String {
    if !text.contains("```") && !text.contains("~~~") {
        return text;
    }
    let continued = format!("{text}\n\nmore");
    let is_fence =
        |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
    let open = events(&continued).find(|(event, at)| is_fence(event) && at.end == continued.len());
    let Some((_, block)) = open else { return text };
    let opening = continued[block].trim_start();
    let fence: String = opening.chars().take_while(|&c| opening.starts_with(c)).collect();
    format!("{text}\n{fence}")
}

/// A code block whose fence is longer than any run of backticks inside it.
pub(crate) fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn well_formed_markdown_is_untouched() {
        let text = "#### A\n\n`<T>` <b>x</b><br>\n\n<!-- y -->\n\n- ```\n  open\n\n```\n<z>\n```";
        assert_eq!(contain(text, 3), text);
    }

    #[test]
    fn an_open_fence_is_closed() {
        assert_eq!(contain("```mlir\na", 3), "```mlir\na\n```");
        assert_eq!(contain(" ~~~~`\na\n~~~", 3), " ~~~~`\na\n~~~\n~~~~");
    }

    #[test]
    fn open_html_becomes_text() {
        assert_eq!(contain("a vector<f32> `</f32>`", 3), "a vector&lt;f32> `</f32>`");
        assert_eq!(contain("<!-- a\n\n```\n<b>", 3), "&lt;!-- a\n\n```\n<b>\n```");
        assert_eq!(contain("<div>\n<div>\n</DIV>", 3), "&lt;div>\n<div>\n</DIV>");
        assert_eq!(contain("<script\n\na", 3), "&lt;script\n\na");
    }

    #[test]
    fn html_that_does_more_than_format_becomes_text() {
        for (given, expected) in [
            ("<script>a(1)</script>", "&lt;script>a(1)&lt;/script>"),
            ("a <IFRAME src=x></IFRAME>", "a &lt;IFRAME src=x>&lt;/IFRAME>"),
            ("<style>\n* {}\n</style>", "&lt;style>\n* {}\n&lt;/style>"),
            ("<img src=x\nonerror=a()>", "&lt;img src=x\nonerror=a()>"),
            ("<div>\n<img/onerror=a()>\n</div>", "<div>\n&lt;img/onerror=a()>\n</div>"),
            ("<a href='java&#115;cript:a()'>b</a>", "&lt;a href='java&#115;cript:a()'>b</a>"),
            ("[a](JavaScript:b()) <vbscript:c>", "\\[a](JavaScript:b()) &lt;vbscript:c>"),
            ("```{raw} html\n<script>\n```", "```text {raw} html\n<script>\n```"),
            ("a list<mlir::Type>", "a list&lt;mlir::Type>"),
        ] {
            assert_eq!(contain(given, 3), expected);
        }
        let harmless = "<a href=\"https://a.test/?b&c\">d</a> <img src='e.png' alt=\"f: g\"/> <https://h.test>";
        assert_eq!(contain(harmless, 3), harmless);
    }

    #[test]
    fn html_open_without_end_is_shown_verbatim() {
        let text = "<pre>\n".repeat(100);
        assert_eq!(contain(&text, 3), fenced("", &text));
    }

    #[test]
    fn headings_move_under_their_entry() {
        assert_eq!(contain("# A\nB\n---\n> #### C", 3), "#### A\n##### B\n> ###### C");
    }
}
