//! Which HTML in a description stays HTML: tags that only format, and that close.

use std::sync::LazyLock;

use regex::Regex;

/// The elements that may stay, and need no end tag.
const SELF_CLOSING: &str = "br col dd dt hr img li tbody td tfoot th thead tr wbr";
/// The other elements that may stay.
const PAIRED: &str = "a abbr b blockquote caption center cite code colgroup del details dfn div dl em \
    figcaption figure font h1 h2 h3 h4 h5 h6 i ins kbd mark ol p pre q s samp small span strike strong \
    sub summary sup table tt u ul var";

const ATTRIBUTE: &str = r#"[[:space:]]+([a-z][a-z0-9-]*)(?:[[:space:]]*=[[:space:]]*("[^"<>]*"|'[^'<>]*'|[^[:space:]"'<>=`]+))?"#;

/// A well-formed tag after its `<`, and one attribute of it.
static PATTERNS: LazyLock<Option<[Regex; 2]>> = LazyLock::new(|| {
    let tag = Regex::new(&format!("^/?([a-z][a-z0-9]*)(?:{ATTRIBUTE})*[[:space:]]*/?>"));
    Some([tag.ok()?, Regex::new(ATTRIBUTE).ok()?])
});

/// Whether a `<` must be shown as text. `html` is what follows it, in lower case. Tags are visited
/// last to first, and `end_tags` holds those that no start tag has claimed yet.
pub(super) fn is_text(html: &str, end_tags: &mut Vec<String>) -> bool {
    if html.starts_with("!--") {
        return !html.contains("-->");
    }
    let rest = html.strip_prefix('/').unwrap_or(html);
    if !rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!' || c == '?') {
        return false;
    }
    let Some(name) = harmless_tag(html) else { return true };
    let is_in = |names: &str| names.split(' ').any(|it| it == name);
    if !is_in(PAIRED) {
        !is_in(SELF_CLOSING)
    } else if html.starts_with('/') {
        end_tags.push(name.to_owned());
        false
    } else {
        // A tag that never closes, such as the end of `list<a>`, would swallow what follows.
        end_tags.iter().rposition(|end| end == name).map(|at| end_tags.remove(at)).is_none()
    }
}

/// The name of the tag that `html` starts with, if that is well formed and no attribute runs code.
fn harmless_tag(html: &str) -> Option<&str> {
    let [tag, attribute] = PATTERNS.as_ref()?;
    let found = tag.captures(html)?;
    let is_harmless = attribute.captures_iter(&found[0]).all(|attribute| {
        let value = attribute.get(2).map_or("", |it| it.as_str().trim_matches(['"', '\'']));
        // A character reference could hide the scheme.
        let hides_scheme = value.split(['/', '?']).next().is_some_and(|it| it.contains('&'));
        match &attribute[1] {
            "href" | "src" => !hides_scheme && !runs_code(value),
            name => !name.starts_with("on"),
        }
    });
    found.get(1).filter(|_| is_harmless).map(|name| name.as_str())
}

/// Whether following this address would run code.
pub(super) fn runs_code(url: &str) -> bool {
    // Browsers skip white space and control characters in a scheme.
    let url = url.replace(|c: char| c <= ' ', "").to_ascii_lowercase();
    ["javascript:", "vbscript:", "data:"].iter().any(|scheme| url.starts_with(scheme))
        && !url.starts_with("data:image/")
}
