//! Parsed statements in batches that own their memory, so that one thread can parse while
//! another evaluates, and several loads can use one tree.

use std::sync::{Arc, Mutex};

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use self_cell::MutBorrow;

use super::ast::Block;
use super::parser::{declared_names, parse, parse_all, parse_sound_start};
use super::repair::{Salvaged, salvage};
use super::stream::{Chunk, Stretch, TokenStream};
use super::unfinished::{self, Dangling};
use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::threads::lock;

/// Few, so that evaluation starts early.
const TOKENS_IN_FIRST_BATCH: usize = 125;
/// Few, so that the tree is still in the processor's cache when the same thread evaluates it.
const TOKENS_IN_SMALL_BATCH: usize = 400;
/// Many, as each batch may wake the other thread.
const TOKENS_PER_BATCH: usize = 4000;
const ARENA_BYTES_PER_TOKEN: usize = 56;
/// Their trees take about 32 MiB.
const MOST_TOKENS_SHARED: usize = 500_000;
/// An editor reads the same files after each edit, and this holds those of LLVM's largest targets.
const MOST_TOKENS_IN_EDITOR: usize = 3_000_000;

/// One top-level statement.
#[derive(Default)]
pub(crate) struct Unit<'a> {
    /// Empty if it has an error, or text is missing before it.
    pub statements: Block<'a>,
    pub diagnostics: Vec<Diagnostic>,
    /// See [`declared_names`].
    pub broken_names: Vec<(&'a str, bool)>,
    /// For an editor, what `statements` lacks.
    pub salvaged: Vec<Salvaged<'a>>,
    /// Equal only for equal statements. A unit has none if it has diagnostics, or if an include
    /// or a directive stands inside it.
    pub identity: Option<Span>,
    pub dangling: Option<Box<Dangling>>,
}

type Units<'a> = Vec<Unit<'a>>;

self_cell::self_cell!(
    pub(crate) struct Batch {
        owner: MutBorrow<(Bump, Sources)>,
        #[covariant]
        dependent: Units,
    }
);

impl Batch {
    pub fn units(&self) -> &[Unit<'_>] {
        self.borrow_dependent()
    }

    fn parse(chunks: &[Chunk], sources: &Sources, lacks_text: &mut bool, salvages: bool) -> Batch {
        let tokens: usize = chunks.iter().map(|chunk| chunk.tokens.len()).sum();
        let arena = Bump::with_capacity(tokens * ARENA_BYTES_PER_TOKEN);
        let files = sources.only_files_at(chunks.iter().flat_map(Chunk::offset_in_each_file));
        Batch::new(MutBorrow::new((arena, files)), |owner| {
            let (arena, sources) = &*owner.borrow_mut();
            let mut maker = UnitMaker { sources, arena, lacks_text, salvages };
            // One run of the parser is quicker, but would find only the first error.
            let mut parsed = parse_all(chunks, sources, arena).unwrap_or_default().chunks(1);
            let mut units = Vec::with_capacity(chunks.len());
            for chunk in chunks {
                match parsed.next() {
                    Some(statement) => units.push(maker.unit(chunk, Ok(statement))),
                    None => maker.parse_alone(chunk, &mut units),
                }
            }
            units
        })
    }
}

struct UnitMaker<'a, 'm> {
    sources: &'a Sources,
    arena: &'a Bump,
    lacks_text: &'m mut bool,
    salvages: bool,
}

impl<'a> UnitMaker<'a, '_> {
    /// A chunk gives several units if a file has left its first statement unfinished.
    fn parse_alone(&mut self, chunk: &Chunk, units: &mut Units<'a>) {
        let (mut piece, mut pending) = (None, Vec::new());
        loop {
            let chunk = piece.as_ref().unwrap_or(chunk);
            let parsed = match chunk.errors.is_empty() {
                true => parse(&chunk.tokens, self.sources, self.arena)
                    .map_err(|refusal| vec![refusal.error(&chunk.tokens, self.sources)]),
                false => Err(chunk.errors.clone()),
            };
            match parsed.is_err().then(|| unfinished::split(chunk, self.sources)).flatten() {
                Some(pieces) => pending.extend(pieces.into_iter().rev()),
                None => units.push(self.unit(chunk, parsed)),
            }
            piece = pending.pop();
            if piece.is_none() {
                return;
            }
        }
    }

    fn unit(&mut self, chunk: &Chunk, parsed: Result<Block<'a>, Vec<Diagnostic>>) -> Unit<'a> {
        let UnitMaker { sources, arena, salvages, .. } = *self;
        let mut unit = Unit { diagnostics: chunk.remarks.clone(), ..Unit::default() };
        *self.lacks_text |= chunk.lacks_text;
        match parsed {
            Ok(statement) if *self.lacks_text => {
                unit.salvaged.extend(salvages.then_some(Salvaged { statement, is_mended: false }));
            }
            Ok(statements) => {
                unit.statements = statements;
                unit.identity = chunk.span().filter(|_| unit.diagnostics.is_empty());
                unit.dangling = Dangling::find(chunk, sources).map(Box::new);
            }
            Err(errors) => {
                unit.diagnostics.extend(errors);
                let start = parse_sound_start(chunk, sources, arena).filter(|_| !*self.lacks_text);
                let (statements, length) = start.unwrap_or_default();
                unit.statements = statements;
                unit.broken_names = declared_names(&chunk.tokens[length..], sources);
                if salvages {
                    unit.salvaged = salvage(&chunk.tokens[length..], sources, arena);
                }
            }
        }
        unit
    }
}

/// For loads that agree on spans, so that a common include is parsed only once or twice.
#[derive(Default)]
pub(crate) struct SharedBatches {
    kept: Mutex<Kept>,
    pub is_for_editor: bool,
}

#[derive(Default)]
struct Kept {
    by_start: FxHashMap<u32, (Arc<Batch>, Stretch)>,
    tokens: usize,
}

impl SharedBatches {
    fn keep(&self, start: u32, batch: &Arc<Batch>, stretch: Stretch) {
        let most = if self.is_for_editor { MOST_TOKENS_IN_EDITOR } else { MOST_TOKENS_SHARED };
        let mut kept = lock(&self.kept);
        if kept.tokens + stretch.tokens <= most {
            kept.tokens += stretch.tokens;
            kept.by_start.insert(start, (batch.clone(), stretch));
        }
    }

    /// Drops the trees of the file that had these spans.
    pub fn forget(&self, file: Span) {
        let mut kept = lock(&self.kept);
        kept.by_start.retain(|start, _| !(file.start..=file.end).contains(start));
        kept.tokens = kept.by_start.values().map(|(_, stretch)| stretch.tokens).sum();
    }
}

/// Parses a whole stream.
pub(crate) struct Batches<'a> {
    stream: TokenStream<'a>,
    shared: &'a SharedBatches,
    /// Kept for their capacity.
    chunks: Vec<Chunk>,
    /// The chunk that was read, but did not belong in the last batch.
    left_over: Option<usize>,
    tokens_wanted: usize,
    is_done: bool,
    /// With text missing, nearly every name would be unknown, so only syntax is checked.
    lacks_text: bool,
}

impl<'a> Batches<'a> {
    pub fn new(stream: TokenStream<'a>, shared: &'a SharedBatches) -> Self {
        Batches {
            stream,
            shared,
            chunks: Vec::new(),
            left_over: None,
            tokens_wanted: TOKENS_IN_FIRST_BATCH,
            is_done: false,
            lacks_text: false,
        }
    }

    /// The files that were read so far.
    pub fn sources(&self) -> &Sources {
        &self.stream.includes.sources
    }

    /// The next batch, for an evaluator on the same thread.
    pub fn next_small(&mut self) -> Option<Arc<Batch>> {
        self.tokens_wanted = TOKENS_IN_SMALL_BATCH;
        self.next()
    }

    /// Reads chunks until there are enough, or `accepts` refuses one. Gives how many it took.
    fn read(&mut self, mut accepts: impl FnMut(&Chunk, &TokenStream) -> bool) -> usize {
        // The evaluator's thread needs a copy of the list of files, so batches grow with it.
        let wanted = self.tokens_wanted.max(self.stream.includes.sources.files().len());
        self.tokens_wanted =
            TOKENS_PER_BATCH.min(self.tokens_wanted * 9 / 8 + TOKENS_IN_FIRST_BATCH);
        let (mut count, mut tokens) = (0, 0);
        while tokens < wanted && !self.is_done {
            self.chunks.resize_with(self.chunks.len().max(count + 1), Chunk::default);
            self.is_done = !self.stream.next_statement(&mut self.chunks[count]);
            if !accepts(&self.chunks[count], &self.stream) {
                self.left_over = Some(count);
                break;
            }
            tokens += self.chunks[count].tokens.len() + 1;
            count += 1;
        }
        count
    }

    fn own_batch(&mut self, chunks: std::ops::Range<usize>) -> Arc<Batch> {
        let sources = &self.stream.includes.sources;
        Arc::new(Batch::parse(
            &self.chunks[chunks],
            sources,
            &mut self.lacks_text,
            self.shared.is_for_editor,
        ))
    }

    /// Statements from `start` on that mean the same to every load: no include or directive
    /// stands in or right after them.
    fn shared_batch(&mut self, start: u32) -> Arc<Batch> {
        if let Some((batch, stretch)) = lock(&self.shared.kept).by_start.get(&start).cloned() {
            self.stream.skip(stretch);
            return batch;
        }
        let mut stretch = Stretch { end: start, tokens: 0 };
        let count = self.read(|chunk, stream| {
            if let Some(end) = stream.offset().filter(|_| chunk.is_plain) {
                stretch = Stretch { end, tokens: stretch.tokens + chunk.tokens.len() };
            }
            chunk.is_plain
        });
        let sources = self.sources();
        let batch = Arc::new(Batch::parse(&self.chunks[..count], sources, &mut false, false));
        // A diagnostic tells how its file was included, which differs between loads.
        if batch.units().iter().any(|unit| !unit.diagnostics.is_empty()) {
            return self.own_batch(0..count);
        } else if count > 0 {
            self.shared.keep(start, &batch, stretch);
        }
        batch
    }
}

impl Iterator for Batches<'_> {
    type Item = Arc<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let batch = if let Some(index) = self.left_over.take() {
            self.own_batch(index..index + 1)
        } else if self.is_done {
            return None;
        } else if let Some(start) = self.stream.shared_offset().filter(|_| !self.lacks_text) {
            self.shared_batch(start)
        } else {
            let count = self.read(|_, stream| stream.shared_offset().is_none());
            let count = count + usize::from(self.left_over.take().is_some());
            self.own_batch(0..count)
        };
        Some(batch)
    }
}
