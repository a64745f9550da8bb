//! `tdr eval --def --field`: how a field got its value.

use std::ffi::OsStr;
use std::iter::once;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns;
use crate::document::SCHEMA_VERSION;
use crate::document::record::{self as json, StoryDocument};
use crate::order::Order;
use crate::records::{BitRange, Piece, Role, Story};
use crate::source::Location;
use crate::syntax::without_line_comments;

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
const USUAL: Size = Size { pieces: 22, overridden: 8, width: 88, shows_way: true };
const FULL: Size =
    Size { pieces: usize::MAX, overridden: usize::MAX, width: usize::MAX, shows_way: true };
/// The field's own value may take this many times the width.
const WIDTHS_OF_VALUE: usize = 12;
const MOST_RANGES: usize = 64;
/// On a longer line, the value goes below the expression.
const WIDEST_WITH_VALUE: usize = 80;
const SHORT_VALUE: usize = 12;
const WIDEST_WAY: usize = 100;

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

    /// The document of `--field --json`, on one line. Needs the feature `cli`.
    pub fn to_json(&self) -> String {
        // The document has only string keys, so this cannot fail.
        serde_json::to_string(&to_json(self)).unwrap_or_default()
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

/// A piece as it stands in the text.
#[derive(Clone, Copy)]
struct Line<'s> {
    depth: usize,
    piece: &'s Piece,
    /// The value of what reads it.
    above: Option<&'s str>,
}

struct Text<'s> {
    story: &'s Story,
    size: Size,
    lines: Vec<Line<'s>>,
    /// For each file name, its path if the story has only one such file.
    paths: FxHashMap<&'s OsStr, Option<&'s Path>>,
}

impl<'s> Text<'s> {
    fn new(story: &'s Story, size: Size) -> Self {
        let above = Some(story.value.as_str());
        let pending = story.pieces.iter().rev().map(|piece| Line { depth: 0, piece, above });
        let (mut pending, mut lines) = (Vec::from_iter(pending), Vec::new());
        while let Some(line) = pending.pop() {
            lines.push(line);
            // An operand such as `rd` is only declared, which the value already shows.
            let says_more = |it: &&Piece| {
                it.written.is_some() || it.role != Role::Declaration || !it.through.is_empty()
            };
            let (depth, above) = (line.depth + 1, line.piece.value.as_deref());
            let sources = line.piece.sources.iter().filter(says_more).rev();
            pending.extend(sources.map(|piece| Line { depth, piece, above }));
        }
        let all = lines.iter().map(|line| line.piece).chain(&story.overridden);
        let mut paths = FxHashMap::default();
        for piece in all.flat_map(|piece| piece.through.iter().chain([piece])) {
            let path = piece.location.path();
            let known = paths.entry(path.file_name().unwrap_or_default()).or_insert(Some(path));
            *known = known.filter(|&known| known == path);
        }
        Text { story, size, lines, paths }
    }

    /// The lines, and the number of pieces that had no room. The deepest go first.
    fn body(&self) -> (String, usize) {
        let mut by_depth = Vec::from_iter(self.lines.iter().map(|line| line.depth).zip(0..));
        by_depth.order();
        // Each range of an encoding has its line, and makes room for one source.
        let ranges = if self.size.shows_way { self.story.pieces.len().min(MOST_RANGES) } else { 0 };
        let room = self.size.pieces.saturating_add(2 * ranges);
        let (mut rows, mut is_in_gap, mut shown) = (Vec::new(), false, FxHashSet::default());
        for (index, &line) in self.lines.iter().enumerate() {
            let indent = "  ".repeat(line.depth);
            let is_hidden = by_depth.get(room).is_some_and(|first| (line.depth, index) >= *first);
            if !is_hidden {
                let places = || once(line.piece).chain(&line.piece.through);
                let key = |it: &'s Piece| (it.location.path(), it.location.range());
                let known = places().take_while(|it| shown.contains(&key(it))).count();
                shown.extend(places().map(key));
                self.add_rows(line, if line.piece.is_repeat { known } else { 0 }, &mut rows);
            } else if !is_in_gap {
                rows.push(plain(format!("{indent}...")));
            }
            is_in_gap = is_hidden;
        }
        let overridden = &self.story.overridden;
        if !overridden.is_empty() {
            rows.extend([plain(String::new()), ["overrides:".into(), String::new()]]);
            for piece in overridden.iter().take(self.size.overridden) {
                self.add_rows(Line { depth: 0, piece, above: None }, 0, &mut rows);
            }
            rows.extend((overridden.len() > self.size.overridden).then(|| plain("...".into())));
        }
        let hidden = self.lines.len().saturating_sub(room)
            + overridden.len().saturating_sub(self.size.overridden);
        (columns::align(&rows), hidden)
    }

    /// `known` counts the places that stand above already: the piece's, and those on its way.
    fn add_rows(&self, line: Line, known: usize, rows: &mut Vec<[String; 2]>) {
        let (piece, indent) = (line.piece, "  ".repeat(line.depth));
        let (mut text, mut below) = (self.equation(piece), Vec::new());
        match self.result(line) {
            Some(value) if text.len() + value.len() <= WIDEST_WITH_VALUE => {
                text += &format!(" => {value}");
            }
            value => below.extend(value.map(|value| format!("=> {value}"))),
        }
        let note = if known > 0 { Some("as above".into()) } else { self.purpose(piece) };
        let note = note.map(|note| format!("  // {note}")).unwrap_or_default();
        rows.push([self.place(&piece.location), format!("{indent}{text}{note}")]);
        below.extend(self.way(piece, known.saturating_sub(1)));
        below.extend(piece.is_cut.then(|| "... (the story is too long to go on)".into()));
        rows.extend(below.into_iter().map(|text| plain(format!("{indent}    {text}"))));
    }

    fn short(&self, text: &str) -> String {
        one_line(text, self.size.width)
    }

    /// Once the lines are joined, a `//` would seem to cover the rest.
    fn short_source(&self, text: &str) -> String {
        self.short(&without_line_comments(text))
    }

    fn equation(&self, piece: &Piece) -> String {
        let target = self.short_source(piece.used_as()) + &range(piece.bits);
        let value = self.short(piece.value.as_deref().unwrap_or("?"));
        let Some(written) = piece.written.as_deref().map(|it| self.short_source(it)) else {
            return format!("{target} = {value}");
        };
        match (piece.role, piece.part) {
            (_, Some(part)) if value == "?" => format!("{target} = bits {part} of {written}"),
            (_, Some(part)) if value == format!("{written}{part}") => format!("{target} = {value}"),
            (_, Some(part)) => format!("{target} = {value}, from bits {part} of {written}"),
            (Role::Foreach, _) => format!("{target} = {value}, from {written}"),
            (Role::Name, _) => format!("{target} = {value}"),
            (Role::Arm, _) => format!("{target}, so {written}"),
            (Role::Append | Role::Prepend, _) => {
                format!("{} {target} = {written}", piece.role.name())
            }
            _ => format!("{target} = {written}"),
        }
    }

    /// The value, if it says more than the expression and the line above it do.
    fn result(&self, Line { piece, above, depth }: Line) -> Option<String> {
        let (written, value) = (piece.written.as_deref()?, piece.value.as_deref()?);
        // Two short values are often equal by chance.
        let above =
            above.filter(|_| depth == 0 || piece.role == Role::Arm || value.len() > SHORT_VALUE);
        let is_shown = piece.part.is_some()
            || matches!(piece.role, Role::Foreach | Role::Name)
            || above.is_some_and(|above| self.short(above) == self.short(value));
        let is_literal = piece.sources.is_empty()
            && (written.parse::<bool>().is_ok()
                || written.starts_with(|it: char| it.is_ascii_digit() || it == '-'));
        let is_operand = value.strip_prefix(written).is_some_and(|rest| rest.starts_with('{'));
        let bare = |text: String| text.replace([' ', ','], "");
        let is_same = bare(self.short(value)) == bare(self.short_source(written));
        (!(is_shown || is_literal || is_operand || is_same)).then(|| self.short(value))
    }

    /// Who writes the expression, and as what.
    fn purpose(&self, piece: &Piece) -> Option<String> {
        let within = piece.within.as_deref().map(statement);
        let own_name = (piece.name != piece.used_as()).then(|| format!(" {}", piece.name));
        let own_name = own_name.unwrap_or_default();
        let what = match piece.role {
            Role::Arm => return None,
            Role::Name => return within.map(|it| format!("the name of {it}")),
            Role::Argument if within.is_some() => return within.map(|it| format!("given by {it}")),
            Role::Argument => format!("given to {}", piece.template.as_deref()?),
            Role::Default => "default".to_owned(),
            Role::Declaration => format!("declared{own_name}"),
            Role::LetIn => format!("outer let{own_name}"),
            Role::Let | Role::Append | Role::Prepend => format!("set{own_name}"),
            role => format!("{}{own_name}", role.name()),
        };
        Some(what + &within.map(|it| format!(" in {it}")).unwrap_or_default())
    }

    /// The places that pass a value on, in as few lines as they fit.
    fn way(&self, piece: &Piece, skipped: usize) -> Vec<String> {
        let (mut lines, mut file) = (Vec::<String>::new(), piece.location.path());
        for stop in piece.through.iter().skip(skipped).filter(|_| self.size.shows_way) {
            let within = stop.within.as_deref().unwrap_or_default();
            let what = match stop.role {
                Role::Defvar => format!("defvar {}", stop.name),
                Role::LetIn => format!("let {}", stop.name),
                _ if within.is_empty() => stop.template.clone().unwrap_or(stop.name.clone()),
                _ => statement(within.strip_prefix("class ").unwrap_or(within)),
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

fn statement(within: &str) -> String {
    one_line(&within.replace(" in multiclass ", " in "), WIDEST_WAY)
}

/// A row without a place.
fn plain(text: String) -> [String; 2] {
    [String::new(), text]
}

/// Joins the lines of a text, and cuts it short after `width` characters.
fn one_line(text: &str, width: usize) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let joined = Vec::from_iter(lines).join(" ");
    match joined.char_indices().nth(width) {
        Some((end, _)) => format!("{}...", &joined[..end]),
        None => joined,
    }
}
