//! Parsed statements in batches that own their memory, so that one thread can parse while
//! another evaluates.

use bumpalo::Bump;

use super::ast::Block;
use super::parser::{declared_names, parse};
use super::stream::{Chunk, TokenStream};
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

/// Small enough for a batch to stay in the cache, and for evaluation to start early.
const TOKENS_PER_BATCH: usize = 1000;
const ARENA_BYTES_PER_TOKEN: usize = 40;

/// One top-level statement.
#[derive(Default)]
pub(crate) struct Unit<'a> {
    /// Empty if there is an error, or text is missing before it.
    pub statements: Block<'a>,
    pub diagnostics: Vec<Diagnostic>,
    /// See [`declared_names`].
    pub broken_names: Vec<(&'a str, bool)>,
}

type Units<'a> = Vec<Unit<'a>>;

self_cell::self_cell!(
    pub(crate) struct Batch {
        owner: (Bump, Sources),
        #[covariant]
        dependent: Units,
    }
);

impl Batch {
    pub fn units(&self) -> &[Unit<'_>] {
        self.borrow_dependent()
    }

    /// The files that were read up to the end of this batch.
    pub fn sources(&self) -> &Sources {
        &self.borrow_owner().1
    }
}

/// Parses the whole stream. There is always at least one batch.
pub(crate) fn batches(mut stream: TokenStream) -> impl Iterator<Item = Batch> {
    let (mut chunks, mut is_done) = (Vec::<Chunk>::new(), false);
    // With text missing, nearly every name would be unknown, so only syntax is checked.
    let mut lacks_text = false;
    std::iter::from_fn(move || {
        if is_done {
            return None;
        }
        // Each batch copies the list of files, so batches grow with it.
        let wanted = TOKENS_PER_BATCH.max(stream.includes.sources.files().len());
        let (mut count, mut tokens) = (0, 0);
        while tokens < wanted && !is_done {
            chunks.resize_with(chunks.len().max(count + 1), Chunk::default);
            is_done = !stream.next_statement(&mut chunks[count]);
            tokens += chunks[count].tokens.len() + 1;
            count += 1;
        }
        let mut warnings = std::mem::take(&mut stream.includes.warnings);
        let arena = Bump::with_capacity(tokens * ARENA_BYTES_PER_TOKEN);
        Some(Batch::new((arena, stream.includes.sources.clone()), |(arena, sources)| {
            let unit = |chunk: &Chunk| {
                let mut unit =
                    Unit { diagnostics: std::mem::take(&mut warnings), ..Unit::default() };
                lacks_text |= chunk.lacks_text;
                match parse(chunk, sources, arena) {
                    Ok(_) if lacks_text => {}
                    Ok(statements) => unit.statements = statements,
                    Err(errors) => {
                        unit.diagnostics.extend(errors);
                        unit.broken_names = declared_names(chunk, sources);
                    }
                }
                unit
            };
            chunks[..count].iter().map(unit).collect()
        }))
    })
}
