//! Keeping the passwords and tokens of URLs out of messages.

use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use percent_encoding::percent_decode_str;

use crate::order::Order;

const HIDDEN: &str = "***";
/// To hide every `git` or `1` in a message would garble it, and no token is so short.
const SHORTEST_TOKEN: usize = 4;

/// What a URL must not give away. A token may stand in the place of the user's name, or in the
/// query, so those count as well as the password.
pub(super) struct Credentials {
    pub shown_url: String,
    /// The longest come first.
    secrets: Vec<String>,
}

impl Credentials {
    pub fn of(url: &str) -> Self {
        let Parts { scheme, user, place, query } = Parts::of(url);
        let password = user.split_once(':').map(|(_, password)| password);
        // Git splits a password whose special characters are not encoded, and prints the pieces.
        let pieces = user.split([':', '@', '/', '?', '#']);
        let values = query.split(['&', '#']).map(|it| it.split_once('=').map_or(it, |it| it.1));
        let tokens = pieces.chain(values).filter(|token| token.len() >= SHORTEST_TOKEN);
        let secrets = tokens.chain(password.filter(|password| !password.is_empty()));
        let spellings = |it: &str| [it.into(), percent_decode_str(it).decode_utf8_lossy().into()];
        let mut secrets: Vec<String> = secrets.flat_map(spellings).collect();
        secrets.order_by_key(|secret| std::cmp::Reverse(secret.len()));

        let mut shown_url = scheme.to_owned();
        shown_url.extend((!user.is_empty()).then(|| format!("{HIDDEN}@")));
        shown_url += place;
        shown_url.extend((!query.is_empty()).then(|| format!("?{HIDDEN}")));
        Credentials { shown_url, secrets }
    }

    /// Also hides those of any other URL in the text, such as a proxy's, or one that git's
    /// `insteadOf` has made.
    pub fn hide_in(&self, text: &str) -> String {
        let words = text.split_inclusive(char::is_whitespace);
        let others = words.filter(|word| word.contains("://")).map(|word| {
            let url = word.trim_matches(|it: char| it.is_whitespace() || "'\":.,".contains(it));
            (url, Credentials::of(url).shown_url)
        });
        let text = others.fold(text.to_owned(), |text, (url, shown)| text.replace(url, &shown));
        self.secrets.iter().fold(text, |text, secret| text.replace(secret, HIDDEN))
    }
}

/// clap repeats an argument that it refuses, such as a URL that lacks its `--url`.
pub(crate) fn without_credentials(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(word)) = error.get(kind)
            && (word.contains("://") || word.contains(':') && word.contains('@'))
        {
            error.insert(kind, ContextValue::String(Credentials::of(word).shown_url));
        }
    }
    error
}

/// The parts of `scheme://user@place?query`. A strict parser would not do, because a fetch that
/// fails often has a malformed URL.
#[derive(Default)]
struct Parts<'a> {
    scheme: &'a str,
    user: &'a str,
    place: &'a str,
    query: &'a str,
}

impl<'a> Parts<'a> {
    fn of(url: &'a str) -> Self {
        let path = Path::new(url);
        if path.is_absolute()
            || url.starts_with('.')
            || url.starts_with("file:///")
            || path.exists()
        {
            return Parts { place: url, ..Parts::default() };
        }
        let start = url.find("://").filter(|&at| !url[..at].contains(['@', '?']));
        let (scheme, rest) = url.split_at(start.map_or(0, |at| at + "://".len()));
        let (user, after_user) = rest.rsplit_once('@').unwrap_or(("", rest));
        if let Some((_, query)) = rest.split_once('?').filter(|_| user.contains('?')) {
            // Either a password has a `?` or a query has an `@`, so no part is safe to show.
            return Parts { scheme, user, place: "", query };
        }
        let (place, query) = after_user.split_once(['?', '#']).unwrap_or((after_user, ""));
        Parts { scheme, user, place, query }
    }
}
