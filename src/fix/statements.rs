//! Finding the text that each kind of edit changes. Comments are never removed.

use std::ops::Range;

use super::text::Splice;
use crate::syntax::{Single, Tok};

/// Where `word` stands in one of the places, or else in the statement that one of them starts.
/// If there is a choice, there is no answer.
pub(super) fn find_word(
    file: &Single,
    places: &[Range<usize>],
    word: &str,
) -> Option<Range<usize>> {
    let text = file.text();
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let statements = places.iter().map(|it| it.start..file.extent(it.start as u32).end as usize);
    places.iter().cloned().chain(statements).find_map(|place| {
        let starts = text.get(place.clone())?.match_indices(word).map(|(at, _)| place.start + at);
        let mut found = starts.map(|start| start..start + word.len()).filter(|found| {
            !text[..found.start].ends_with(is_in_name) && !text[found.end..].starts_with(is_in_name)
        });
        found.next().filter(|first| first.start == place.start || found.next().is_none())
    })
}

/// Adds a line below the last include that is in force at `needed_at`, or above all statements.
pub(crate) fn include(file: &Single, needed_at: usize, name: &str) -> Splice {
    let line = format!("include \"{}\"", escaped(name));
    let (text, tokens) = (file.text(), file.tokens());
    let limit = file.index_at(file.statement_start(needed_at).unwrap_or(needed_at as u32));
    let (mut index, mut last_include, mut first_code) = (0, None, None);
    while index < limit {
        match tokens[index].kind {
            Tok::Include => last_include = Some(index + 1),
            // A region that is still open at the limit, such as a guard, starts things anew.
            Tok::Directive if file.partner(index) >= Some(limit) => first_code = None,
            kind if !kind.is_trivia() => first_code = first_code.or(Some(index)),
            _ => {}
        }
        index = file.partner(index).filter(|&it| index < it && it < limit).unwrap_or(index + 1);
    }
    let (at, added) = match last_include.filter(|&name| name < limit) {
        Some(name) => (end_of_line(file, name), format!("\n{line}")),
        None => {
            let first = first_code.unwrap_or(limit);
            let start =
                |index: usize| tokens.get(index).map_or(text.len(), |it| it.span.start as _);
            let is_attached = |&index: &usize| {
                let gap = &text[tokens[index].span.end as usize..start(index + 1)];
                tokens[index].kind == Tok::Comment && gap.matches('\n').count() < 2
            };
            let comment = (0..first).rev().take_while(is_attached).last();
            (start(comment.unwrap_or(first)), format!("{line}\n\n"))
        }
    };
    Splice::new(at..at, added)
}

/// After this token, and after a comment that follows on its line.
fn end_of_line(file: &Single, index: usize) -> usize {
    let end = file.tokens()[index].span.end as usize;
    let comment = file.tokens().get(index + 1).filter(|next| {
        next.kind == Tok::Comment && !file.text()[end..next.span.start as usize].contains('\n')
    });
    comment.map_or(end, |comment| comment.span.end as usize)
}

fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\t', r"\t")
}

pub(super) fn in_string(file: &Single, range: Range<usize>, text: &str) -> Option<Splice> {
    let index = file.index_at(range.start as u32);
    let text = match kind(file, index).filter(|_| range.end < span(file, index).end)? {
        Tok::String => escaped(text),
        Tok::Code if !text.contains("}]") => text.to_owned(),
        _ => return None,
    };
    Some(Splice::new(range, text))
}

/// `at` is the name of a def or class, or the keyword of a def that has none.
pub(super) fn set_field(file: &Single, at: usize, field: &str, value: &str) -> Option<Splice> {
    let (text, name) = (file.text(), file.index_at(at as u32));
    let is_keyword = |&index: &usize| matches!(kind(file, index), Some(Tok::Def | Tok::Class));
    let keyword = Some(name).into_iter().chain(before(file, name)).find(is_keyword)?;
    let last = last_of_statement(file, keyword);
    let (binding, end) = (format!("let {field} = {value};"), span(file, last));
    let (outer, after_code) = (margin(text, span(file, keyword).start), span(file, last - 1).end);
    let on_own_line = format!("\n{outer}{}{binding}\n{outer}", indent_step(file));
    if kind(file, last)? == Tok::Semicolon {
        let start = if kind(file, last - 1)?.is_trivia() { end.start } else { after_code };
        return Some(Splice::new(start..end.end, format!(" {{{on_own_line}}}")));
    }
    let open = file.partner(last).filter(|&open| open < last)?;
    let items = Vec::from_iter(siblings(file, open + 1).filter(|&index| {
        before(file, index).is_some_and(|it| it == open || kind(file, it) == Some(Tok::Semicolon))
    }));
    let old_value = items.iter().rev().find_map(|&item| {
        let [_, name, equals, first] = *Vec::from_iter(siblings(file, item).take(4)) else {
            return None;
        };
        let end = siblings(file, first).find(|&it| kind(file, it) == Some(Tok::Semicolon))?;
        let is_it = (kind(file, item)?, kind(file, equals)?) == (Tok::Let, Tok::Equals)
            && &text[span(file, name)] == field;
        is_it.then_some(first..end)
    });
    // Each branch of an `#ifdef` may have its own value, and only one was evaluated.
    if old_value.is_some() && has(file, open..last, Tok::Directive) {
        return None;
    }
    // A value with a comment in it stays, and a `let` at the end overrides it.
    Some(match old_value.filter(|old| !has(file, old.clone(), Tok::Comment)) {
        Some(old) => Splice::new(span(file, old.start).start..span(file, old.end - 1).end, value),
        None if starts_line(text, end.start) => {
            let mut starts = items.iter().map(|&item| span(file, item).start);
            let inner = match starts.rfind(|&start| starts_line(text, start)) {
                Some(start) => margin(text, start).to_owned(),
                None => format!("{outer}{}", indent_step(file)),
            };
            let line = line_start(text, end.start);
            Splice::new(line..line, format!("{inner}{binding}\n"))
        }
        None if open + 1 == last => Splice::new(after_code..end.start, on_own_line),
        None => Splice::new(after_code..after_code, format!(" {binding}")),
    })
}

/// `at` is in the head of the `defm`.
pub(super) fn let_around(file: &Single, at: usize, field: &str, value: &str) -> Option<Splice> {
    let mut head = (0..=file.index_at(at as u32)).rev();
    let keyword = head.find(|&index| kind(file, index).is_some_and(Tok::starts_statement))?;
    let (text, start) = (file.text(), span(file, keyword).start);
    let gap = match starts_line(text, start) {
        true => format!("\n{}", margin(text, start)),
        false => " ".to_owned(),
    };
    let added = format!("let {field} = {value} in{gap}");
    (kind(file, keyword)? == Tok::Defm).then(|| Splice::new(start..start, added))
}

/// `at` is the name of the class. The def goes above the statement and its comments.
pub(super) fn name_value(file: &Single, at: usize, name: &str, body: &str) -> Option<Vec<Splice>> {
    let (text, first) = (file.text(), file.index_at(at as u32));
    let open = Some(first + 1).filter(|&it| kind(file, it) == Some(Tok::Less))?;
    let length = file.partner(open)? + 1 - first;
    let words = |from: usize| {
        let tokens = file.tokens().iter().skip(from).take(length);
        tokens.map(|token| &text[token.span.range()])
    };
    let bytes = |from: usize| span(file, from).start..span(file, from + length - 1).end;
    let mut top = file.index_at(file.statement_start(at)?);
    while kind(file, top.wrapping_sub(1)) == Some(Tok::Comment)
        && starts_line(text, span(file, top - 1).start)
        && text[span(file, top - 1).end..span(file, top).start].matches('\n').count() < 2
    {
        top -= 1;
    }
    let (start, value) = (span(file, top).start, &text[bytes(first)]);
    let def = format!("def {name} : {value} {{\n{}{body}\n}}\n\n", indent_step(file));
    let alike = (first..file.tokens().len()).filter(|&from| words(from).eq(words(first)));
    let alike = Vec::from_iter(alike);
    // A def in a branch of an `#ifdef` cannot serve a use outside that branch.
    let directives = (0..top).filter(|&it| kind(file, it) == Some(Tok::Directive));
    let mut branch_ends = directives.filter_map(|it| file.partner(it));
    if branch_ends.any(|end| top < end && alike.last() > Some(&end)) {
        return None;
    }
    let uses = alike.into_iter().map(|from| Splice::new(bytes(from), name));
    Some([Splice::new(start..start, def)].into_iter().chain(uses).collect())
}

/// `at` is the name of the field.
pub(super) fn drop_let(file: &Single, at: usize) -> Option<Vec<Splice>> {
    let name = file.index_at(at as u32);
    let is_mode = |&index: &usize| kind(file, index) == Some(Tok::Name);
    let first = before(file, name).filter(is_mode).unwrap_or(name);
    let is_end =
        |&it: &usize| matches!(kind(file, it), Some(Tok::Semicolon | Tok::Comma | Tok::In));
    let (start, end) = (before(file, first)?, siblings(file, name).find(is_end)?);
    match (kind(file, start)?, kind(file, end)?) {
        (Tok::Let, Tok::Semicolon) => remove(file, start..end + 1),
        (Tok::Let, Tok::In) => drop_let_in(file, start, end),
        _ => remove_listed(file, first..end),
    }
}

/// `at` is the start of the element.
pub(super) fn drop_element(file: &Single, at: usize) -> Option<Vec<Splice>> {
    let first = file.index_at(at as u32);
    let last = siblings(file, first).take_while(|&it| kind(file, it) != Some(Tok::Comma)).last()?;
    let is_listed = matches!(kind(file, before(file, first)?)?, Tok::OpenBracket | Tok::Comma);
    remove_listed(file, first..file.partner(last).unwrap_or(last) + 1).filter(|_| is_listed)
}

/// Removes these tokens with the comma after them, or else with the one before.
fn remove_listed(file: &Single, tokens: Range<usize>) -> Option<Vec<Splice>> {
    let is_comma = |&index: &usize| kind(file, index) == Some(Tok::Comma);
    let is_plain = |range: Range<usize>| file.tokens()[range].iter().all(|it| !it.kind.is_trivia());
    let cut = |range| Some(vec![Splice::new(range, "")]);
    let Range { start, end } = tokens;
    match (before(file, start).filter(is_comma), siblings(file, end).next().filter(is_comma)) {
        (_, Some(comma)) if comma + 2 <= file.tokens().len() && is_plain(start..comma + 2) => {
            cut(span(file, start).start..span(file, comma + 1).start)
        }
        (_, Some(comma)) => remove(file, start..comma + 1),
        (Some(comma), _) if is_plain(comma..end) => {
            cut(span(file, comma).start..span(file, end - 1).end)
        }
        (comma, _) => remove(file, comma.unwrap_or(start)..end),
    }
}

/// The braces go too, unless they are also the body of an outer statement.
fn drop_let_in(file: &Single, keyword: usize, word_in: usize) -> Option<Vec<Splice>> {
    let open = siblings(file, word_in).nth(1)?;
    let outer = before(file, keyword).and_then(|index| kind(file, index));
    if kind(file, open)? != Tok::OpenBrace || matches!(outer, Some(Tok::In | Tok::Then | Tok::Else))
    {
        return remove(file, keyword..word_in + 1);
    }
    // Without the braces, a variable would outlive them.
    if siblings(file, open + 1).any(|index| kind(file, index) == Some(Tok::Defvar)) {
        return None;
    }
    match file.partner(open)? {
        close if close == open + 1 => remove(file, keyword..close + 1),
        close => Some([remove(file, keyword..open + 1)?, remove(file, close..close + 1)?].concat()),
    }
}

/// Removes these tokens but for the comments among them, and the lines that this leaves empty.
fn remove(file: &Single, tokens: Range<usize>) -> Option<Vec<Splice>> {
    if has(file, tokens.clone(), Tok::Directive) {
        return None;
    }
    let text = file.text();
    let runs = file.tokens()[tokens].split(|token| token.kind == Tok::Comment);
    let removals = runs.filter_map(|run| {
        let (start, end) = (run.first()?.span.start as usize, run.last()?.span.end as usize);
        let rest = text[end..].trim_start_matches(BLANKS);
        let (next, ends_line) =
            (text.len() - rest.len(), rest.is_empty() || rest.starts_with('\n'));
        let range = match (starts_line(text, start), ends_line) {
            (true, true) => line_start(text, start)..text.len().min(next + 1),
            (false, true) => text[..start].trim_end_matches(BLANKS).len()..next,
            (_, false) => start..next,
        };
        Some(Splice::new(range, ""))
    });
    Some(removals.collect())
}

/// `at` is the operator, which must be a plain name or `Class<args>`.
pub(super) fn add_argument(file: &Single, at: usize, index: usize, text: &str) -> Option<Splice> {
    let operator = file.index_at(at as u32);
    let open = before(file, operator).filter(|&it| kind(file, it) == Some(Tok::OpenParen))?;
    let mut rest = siblings(file, operator).skip(1).peekable();
    rest.next_if(|&it| kind(file, it) == Some(Tok::Less));
    rest.next_if(|&it| kind(file, it) == Some(Tok::Colon)).and_then(|_| rest.next());
    let rest = Vec::from_iter(rest);
    let arguments = rest.split(|&it| kind(file, it) == Some(Tok::Comma));
    let starts = Vec::from_iter(arguments.filter_map(|tokens| tokens.first()));
    let (at, added) = match starts.get(index) {
        Some(&&next) => (span(file, next).start, format!("{text}, ")),
        None if index > starts.len() => return None,
        None => {
            let comma = if starts.is_empty() { "" } else { "," };
            (span(file, before(file, file.partner(open)?)?).end, format!("{comma} {text}"))
        }
    };
    Some(Splice::new(at..at, added))
}

const BLANKS: [char; 2] = [' ', '\t'];

fn kind(file: &Single, index: usize) -> Option<Tok> {
    file.tokens().get(index).map(|token| token.kind)
}

fn span(file: &Single, index: usize) -> Range<usize> {
    file.tokens()[index].span.range()
}

fn has(file: &Single, tokens: Range<usize>, kind: Tok) -> bool {
    file.tokens()[tokens].iter().any(|token| token.kind == kind)
}

/// The token before this one, comments and directives aside.
fn before(file: &Single, index: usize) -> Option<usize> {
    file.tokens().get(..index)?.iter().rposition(|token| !token.kind.is_trivia())
}

/// The tokens from `first` to the bracket that closes around it. One that opens stands for all
/// that it holds.
fn siblings(file: &Single, first: usize) -> impl Iterator<Item = usize> {
    let next = |&index: &usize| {
        let close = file.partner(index).filter(|_| kind(file, index).is_some_and(Tok::is_opener));
        kind(file, index).map(|_| close.unwrap_or(index) + 1)
    };
    std::iter::successors(Some(first).filter(|&it| it < file.tokens().len()), move |index| {
        next(index).filter(|&it| it < file.tokens().len())
    })
    .take_while(|&index| !file.tokens()[index].kind.is_closer())
    .filter(|&index| !file.tokens()[index].kind.is_trivia())
}

fn last_of_statement(file: &Single, keyword: usize) -> usize {
    file.index_at(file.extent(span(file, keyword).start as u32).end - 1)
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// The indentation of the line that holds `offset`.
fn margin(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

fn starts_line(text: &str, offset: usize) -> bool {
    line_start(text, offset) + margin(text, offset).len() == offset
}

/// How the file indents the first of its outermost bodies that has lines of its own.
fn indent_step(file: &Single) -> &str {
    let text = file.text();
    // Each edit asks, so the search must not grow with the file.
    let bodies = siblings(file, 0).take(1000).filter(|&index| file.is_body(index));
    let firsts = bodies.filter_map(|open| Some(span(file, siblings(file, open + 1).next()?).start));
    let mut margins = firsts.filter(|&it| starts_line(text, it)).map(|it| margin(text, it));
    margins.find(|margin| !margin.is_empty()).unwrap_or("  ")
}
