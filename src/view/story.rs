//! `tdr eval --def --field`: how a field got its value.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::columns;
use crate::document::SCHEMA_VERSION;
use crate::document::record::{self as json, StoryDocument};
use crate::records::{BitRange, Piece, Role, Story};
use crate::source::Location;

/// How much of a story is shown.
#[derive(Clone, Copy)]
struct Size {
    pieces: usize,
    overridden: usize,
    /// The characters of one expression or value.
    width: usize,
    shows_way: bool,
}

const SUMMARY: Size = Size { pieces: 10, overridden: 2, width: 48, shows_way: false };
const USUAL: Size = Size { pieces: 48, overridden: 8, width: 72, shows_way: true };
const FULL: Size =
    Size { pieces: usize::MAX, overridden: usize::MAX, width: usize::MAX, shows_way: true };
/// The field's own value may take this many times the width.
const WIDTHS_OF_VALUE: usize = 12;
const WIDEST_WAY: usize = 110;

impl Story {
    /// What `tdr eval --def NAME --field FIELD` prints. Needs the feature `cli`.
    pub fn describe(&self) -> String {
        let (text, hidden) = Text::new(self, USUAL).body();
        let rest = format!("\n{hidden} more pieces are not shown; `--full` shows them\n");
        format!("{}\n{text}{}", self.headline(USUAL), if hidden > 0 { &rest } else { "" })
    }

    /// Like [`Self::describe`], with all pieces and whole expressions. Needs the feature `cli`.
    pub fn describe_fully(&self) -> String {
        format!("{}\n{}", self.headline(FULL), Text::new(self, FULL).body().0)
    }

    /// About ten short lines for a hover, in aligned plain text. They leave out the field's value,
    /// and the places that only pass a value on. Needs the feature `cli`.
    pub fn summary(&self) -> String {
        Text::new(self, SUMMARY).body().0
    }

    fn headline(&self, size: Size) -> String {
        let value = one_line(&self.value, size.width.saturating_mul(WIDTHS_OF_VALUE));
        format!("{}.{}{} = {value}\n", self.record, self.field, range(self.bits))
    }
}

pub(crate) fn to_json(story: &Story) -> StoryDocument<'_> {
    StoryDocument {
        schema_version: SCHEMA_VERSION,
        record: &story.record,
        field: &story.field,
        bits: ends(story.bits),
        value: &story.value,
        pieces: pieces_to_json(&story.pieces),
        overridden: pieces_to_json(&story.overridden),
    }
}

fn pieces_to_json(pieces: &[Piece]) -> Vec<json::Piece<'_>> {
    let each = pieces.iter().map(|piece| json::Piece {
        role: piece.role.name(),
        name: &piece.name,
        bits: ends(piece.bits),
        part: ends(piece.part),
        written: piece.written.as_deref(),
        value: piece.value.as_deref(),
        location: piece.location.clone().into(),
        within: piece.within.as_deref(),
        template: piece.template.as_deref(),
        repeat: piece.is_repeat,
        cut: piece.is_cut,
        through: pieces_to_json(&piece.through),
        sources: pieces_to_json(&piece.sources),
    });
    each.collect()
}

fn ends(bits: Option<BitRange>) -> Option<[u32; 2]> {
    bits.map(|bits| [bits.first, bits.last])
}

struct Text<'s> {
    story: &'s Story,
    size: Size,
    /// Each piece with its depth, in the order of the lines.
    pieces: Vec<(usize, &'s Piece)>,
    /// For each file name, its path if the story has only one such file.
    paths: FxHashMap<&'s std::ffi::OsStr, Option<&'s Path>>,
}

impl<'s> Text<'s> {
    fn new(story: &'s Story, size: Size) -> Self {
        let mut pending = Vec::from_iter(story.pieces.iter().rev().map(|piece| (0, piece)));
        let mut pieces = Vec::new();
        while let Some((depth, piece)) = pending.pop() {
            pieces.push((depth, piece));
            // An operand such as `rd` is only declared, which the value already shows.
            let says_more = |it: &&Piece| {
                it.written.is_some() || it.role != Role::Declaration || !it.through.is_empty()
            };
            pending.extend(piece.sources.iter().filter(says_more).rev().map(|it| (depth + 1, it)));
        }
        let all = pieces.iter().map(|&(_, piece)| piece).chain(&story.overridden);
        let mut paths = FxHashMap::default();
        for piece in all.flat_map(|piece| piece.through.iter().chain([piece])) {
            let path = piece.location.path();
            let known = paths.entry(path.file_name().unwrap_or_default()).or_insert(Some(path));
            *known = known.filter(|&known| known == path);
        }
        Text { story, size, pieces, paths }
    }

    /// The lines, and the number of pieces that had no room. The deepest go first.
    fn body(&self) -> (String, usize) {
        let mut by_depth = Vec::from_iter(self.pieces.iter().map(|&(depth, _)| depth).zip(0..));
        by_depth.sort_unstable();
        let first_hidden = by_depth.get(self.size.pieces);
        let (mut rows, mut is_in_gap) = (Vec::new(), false);
        for (index, &(depth, piece)) in self.pieces.iter().enumerate() {
            let indent = "  ".repeat(depth);
            let is_hidden = first_hidden.is_some_and(|first| (depth, index) >= *first);
            if !is_hidden {
                rows.push(self.row(&indent, piece));
                let way = self.way(piece).into_iter();
                rows.extend(way.map(|line| plain(format!("{indent}    {line}"))));
                let note = || plain(format!("{indent}  ... (the story is too long to go on)"));
                rows.extend(piece.is_cut.then(note));
            } else if !is_in_gap {
                rows.push(plain(format!("{indent}...")));
            }
            is_in_gap = is_hidden;
        }
        let overridden = &self.story.overridden;
        if !overridden.is_empty() {
            rows.extend([plain(String::new()), plain("overrides".into())]);
            rows.extend(overridden.iter().take(self.size.overridden).map(|it| self.row("  ", it)));
            rows.extend((overridden.len() > self.size.overridden).then(|| plain("  ...".into())));
        }
        let hidden = self.pieces.len().saturating_sub(self.size.pieces)
            + overridden.len().saturating_sub(self.size.overridden);
        (columns::align(&rows), hidden)
    }

    fn row(&self, indent: &str, piece: &Piece) -> [String; 2] {
        let short = |text: &str| one_line(text, self.size.width);
        let target = short(piece.used_as()) + &range(piece.bits);
        let written = piece.written.as_deref().map(short);
        let value = piece.value.as_deref().map(short);
        let text = match (piece.role, written, &value) {
            (Role::Foreach, Some(list), Some(value)) => format!("{target} = {value}, from {list}"),
            (_, None, value) => format!("{target} = {}", value.as_deref().unwrap_or("?")),
            (role, Some(written), _) => {
                let written = match piece.part {
                    Some(part) if written.contains(['#', '{']) => format!("({written}){part}"),
                    part => written + &range(part),
                };
                let result = value.filter(|value| self.adds_to(piece, &written, value));
                let result = result.map(|value| format!("  => {value}")).unwrap_or_default();
                match role {
                    Role::Arm => format!("{target}, so {written}{result}"),
                    Role::Append => format!("append {target} = {written}{result}"),
                    Role::Prepend => format!("prepend {target} = {written}{result}"),
                    _ => format!("{target} = {written}{result}"),
                }
            }
        };
        let again = if piece.is_repeat { ", as above" } else { "" };
        let note = format!("// {}{}{again}", self.place(&piece.location), self.purpose(piece));
        [format!("{indent}{text}"), note]
    }

    /// Whether the value says more than the expression and the lines around it do.
    fn adds_to(&self, piece: &Piece, written: &str, value: &str) -> bool {
        let is_whole_story = self.story.bits.is_none()
            && matches!(&self.story.pieces[..], [only] if std::ptr::eq(only, piece));
        let is_constant = piece.sources.is_empty() && !piece.is_repeat && !piece.is_cut;
        let is_overridden = self.story.overridden.iter().any(|it| std::ptr::eq(it, piece));
        let is_literal = !written.contains(['!', '#'])
            && (!is_overridden || !written.starts_with(|it: char| it.is_alphabetic() || it == '['));
        let is_operand = value.strip_prefix(written).is_some_and(|rest| rest.starts_with('{'));
        let is_same = value.replace(' ', "") == written.replace(' ', "")
            || matches!((written, value), ("true", "1") | ("false", "0"));
        !(is_whole_story
            || is_constant && is_literal && piece.part.is_none()
            || is_operand
            || is_same)
    }

    /// What follows the place of a piece.
    fn purpose(&self, piece: &Piece) -> String {
        let within = piece.within.as_deref().map(|it| one_line(it, self.size.width.max(80)));
        let own_name = (piece.name != piece.used_as()).then(|| format!(" {}", piece.name));
        let own_name = own_name.unwrap_or_default();
        let template = piece.template.as_deref().unwrap_or_default();
        let what = match piece.role {
            Role::Arm => return String::new(),
            Role::Name => return within.map(|it| format!(", name of {it}")).unwrap_or_default(),
            Role::Argument => {
                let giver = within.map(|it| format!(" by {it}")).unwrap_or_default();
                return format!(", given to {template}{giver}");
            }
            Role::Default => "default".to_owned(),
            Role::Declaration => format!("declared{own_name}"),
            Role::LetIn => format!("`let{own_name} ... in`"),
            Role::Let | Role::Append | Role::Prepend => format!("let{own_name}"),
            role => format!("{}{own_name}", role.name()),
        };
        format!(", {what}{}", within.map(|it| format!(" in {it}")).unwrap_or_default())
    }

    /// The places that pass a value on, in as few lines as they fit.
    fn way(&self, piece: &Piece) -> Vec<String> {
        let (mut lines, mut file) = (Vec::<String>::new(), piece.location.path());
        for stop in piece.through.iter().filter(|_| self.size.shows_way && !piece.is_repeat) {
            let within = stop.within.as_deref().unwrap_or_default();
            let what = match stop.role {
                Role::Defvar => format!("defvar {}", stop.name),
                Role::LetIn => format!("let {}", stop.name),
                _ if within.is_empty() => stop.template.clone().unwrap_or(stop.name.clone()),
                _ => one_line(within.strip_prefix("class ").unwrap_or(within), WIDEST_WAY),
            };
            let item = match std::mem::replace(&mut file, stop.location.path()) == file {
                true => format!("{what} (line {})", stop.location.line()),
                false => format!("{what} ({})", self.place(&stop.location)),
            };
            match lines.last_mut() {
                Some(line) if line.len() + item.len() < WIDEST_WAY => {
                    *line += &format!(" > {item}")
                }
                Some(_) => lines.push(format!("  > {item}")),
                None => lines.push(format!("via {item}")),
            }
        }
        lines
    }

    /// A file goes by its name, unless another has the same.
    fn place(&self, location: &Location) -> String {
        let (path, line) = (location.path(), location.line());
        match path.file_name().filter(|name| self.paths.get(name).is_some_and(Option::is_some)) {
            Some(name) => format!("{}:{line}", name.display()),
            None => format!("{}:{line}", path.display()),
        }
    }
}

fn range(bits: Option<BitRange>) -> String {
    bits.map(|bits| bits.to_string()).unwrap_or_default()
}

fn plain(text: String) -> [String; 2] {
    [text, String::new()]
}

/// Joins the lines of a text, and cuts it short after `width` characters.
fn one_line(text: &str, width: usize) -> String {
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    let joined = Vec::from_iter(lines).join(" ");
    match joined.char_indices().nth(width) {
        Some((end, _)) => format!("{}...", &joined[..end]),
        None => joined,
    }
}
