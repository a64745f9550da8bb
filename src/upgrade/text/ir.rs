//! The text of one op, type or attribute in IR, and the pipelines of `RUN` lines.

use super::{Language, Mention, has_word, is_in_word};

/// What follows a name in IR, as far as it belongs to that op, type or attribute.
pub(in crate::upgrade) struct Statement<'t> {
    pub text: &'t str,
    /// Whether it is a pattern of FileCheck or a piece in a string, and so may leave things out.
    pub is_partial: bool,
    /// Whether FileCheck holds it against printed IR.
    pub is_check: bool,
    /// Whether it is an op in the generic form.
    pub is_generic: bool,
}

impl Statement<'_> {
    /// Whether it has this keyword or punctuation.
    pub fn has(&self, token: &str) -> bool {
        if token.chars().all(is_in_word) {
            has_word(self.text, token)
        } else {
            self.text.contains(token)
        }
    }

    /// For each dictionary with this key, whether it is the `<{...}>` of properties.
    pub fn dictionaries_with(&self, key: &str) -> impl Iterator<Item = bool> {
        self.text.match_indices(key).filter_map(move |(at, _)| {
            let (before, after) =
                (self.text[..at].trim_end(), self.text[at + key.len()..].trim_start());
            let is_key = before.ends_with(['{', ',']) && after.starts_with(['=', ',', '}']);
            let mut depth = 0;
            let opener = before.rfind(|it| {
                depth += i32::from(")]}".contains(it)) - i32::from("([{".contains(it));
                depth < 0
            });
            let (outside, inside) = before.split_at(opener.filter(|_| is_key)?);
            inside.starts_with('{').then(|| outside.ends_with('<'))
        })
    }
}

/// The word before the colon, if the comment on this line starts with one such as `CHECK-NEXT:`.
fn directive(line: &str) -> Option<&str> {
    let comment = line.split_once("//").or_else(|| line.split_once("# "))?.1;
    let word = comment.split_once(':')?.0.trim_matches([' ', '\t', '/']);
    let is_directive = word.starts_with(|it: char| it.is_ascii_uppercase())
        && !word.contains(|it: char| it.is_ascii_lowercase() || it == ' ');
    (is_directive && !matches!(word, "TODO" | "FIXME" | "NOTE" | "COM")).then_some(word)
}

impl<'m> Mention<'m, '_> {
    fn directive(&self) -> Option<&'m str> {
        directive(self.as_written()[0].rsplit('\n').next()?)
    }

    /// For the name of an op, a type or an attribute, if it stands in IR or in a check of IR.
    pub fn statement(&self) -> Option<Statement<'m>> {
        let [before, after] = self.as_written();
        let is_longer = before.ends_with(['.', '$', '@', '%', '!', '#', '/', '^'])
            || after.strip_prefix('.').is_some_and(|it| it.starts_with(is_in_word));
        let is_ir = self.text.language == Language::Ir;
        let is_check = self.directive().is_some_and(|it| it != "RUN" && !it.ends_with("-NOT"));
        if is_longer || !(is_check || self.is_in_string() || is_ir && self.is_code()) {
            return None;
        }
        let is_op = !self.word().starts_with(['!', '#']);
        let length =
            if is_op { op_length(before, after, is_check) } else { self.body_length(after) };
        // In `linalg.reduce { arith.addi }` and its kin, the op's own parser does not run.
        let is_payload = before.trim_end_matches(' ').ends_with('{')
            && after.trim_start_matches(' ').starts_with(['{', '}']);
        let is_generic = is_op && (is_payload || after.trim_start_matches('\\').starts_with('"'));
        Some(Statement {
            text: &after[..length],
            is_partial: is_check || !is_ir || is_payload,
            is_check,
            is_generic,
        })
    }

    /// `#d.name<body>` has its brackets, and `#d<name body>` stands in those of the dialect.
    fn body_length(&self, after: &str) -> usize {
        let is_inside = self.word().contains('<');
        let mut depth = i32::from(is_inside);
        let end = after.char_indices().find(|&(at, it)| {
            depth += i32::from(it == '<') - i32::from(it == '>' && !after[..at].ends_with('-'));
            depth <= 0
        });
        end.map_or(after.len(), |(at, last)| at + usize::from(last == '>' && !is_inside))
    }

    /// For the flag of a pass in a `RUN` line or in a string, the text of its options.
    pub fn pass_options(&self) -> Option<&'m str> {
        let [before, after] = self.as_written();
        let is_flag = before.ends_with('-');
        let before = before.trim_end_matches('-');
        let is_in_pipeline = before.trim_end_matches(' ').ends_with(['(', ','])
            && after.trim_start_matches(' ').starts_with([')', ',', '{']);
        let is_whole = !before.ends_with(is_in_word) && !after.starts_with(['-', '.', '/']);
        let is_command = match self.directive() {
            Some(directive) => directive == "RUN",
            None => self.is_in_string() && self.text.language != Language::Ir,
        };
        let starts_string =
            self.is_in_string() && before.ends_with(['"', '\'']) && self.word().contains('-');
        if !(is_command && is_whole && (is_flag || is_in_pipeline || starts_string)) {
            return None;
        }
        let (options, end) = match after.as_bytes() {
            [b'{', ..] => (&after[1..], '}'),
            [b'=', quote @ (b'"' | b'\''), ..] => (&after[2..], char::from(*quote)),
            [b'=', ..] if before.ends_with(['"', '\'']) => (&after[1..], before.chars().last()?),
            [b'=', ..] => return after[1..].split_whitespace().next(),
            _ => ("", ' '),
        };
        options.split(end).next()
    }
}

/// An op goes on over the lines that are indented further, up to the first op of a region.
fn op_length(before: &str, after: &str, is_check: bool) -> usize {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own_indent = indent(before.rsplit('\n').next().unwrap_or_default());
    let goes_on = |line: &&str| {
        if is_check {
            return directive(line).is_some_and(|it| it.ends_with("-SAME"));
        }
        let first = line.trim_start().trim_start_matches('"');
        let name = &first[..first.len() - first.trim_start_matches(is_in_word).len()];
        let starts_op = first.starts_with(['^', '/'])
            || first.starts_with('%')
                && first.split(['(', '[', '{']).next().is_some_and(|it| it.contains(" = "))
            || !name.is_empty() && first[name.len()..].starts_with('.')
            || name == "return";
        indent(line) > own_indent && !starts_op
    };
    let mut lines = after.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    match first.split_once("//").filter(|_| !is_check) {
        Some((code, _)) => code.len(),
        None => first.len() + lines.take_while(goes_on).map(str::len).sum::<usize>(),
    }
}
