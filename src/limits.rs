//! Bounds on what an input may ask for.

use std::sync::Arc;

/// Bounds that turn runaway input into a quick, located error.
///
/// The defaults are far above what LLVM's largest descriptions need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// Files open inside one another.
    pub include_depth: usize,
    /// Expressions, types and statements inside one another.
    pub nesting: usize,
    /// `Class<args>` values being evaluated inside one another.
    pub instantiation_depth: usize,
    /// Elements of one list, or arguments of one dag.
    pub list_length: usize,
    /// Bytes of one string.
    pub string_length: usize,
    /// The width of one `bits`.
    pub bits_width: usize,
    /// Elements and bytes of one value when written out in full.
    pub value_size: usize,
    /// Steps of evaluation and the memory they take, in millions.
    pub work: usize,
    /// Bytes of one record in an output. All its records together may take this, plus 1,000
    /// for each byte of source.
    pub output_size: usize,
    /// Whether a load, and the check of a root, ends at the cap on errors.
    pub(crate) caps_errors: bool,
}

/// See [`Limits::output_size`].
pub(crate) const OUTPUT_PER_SOURCE_BYTE: usize = 1_000;

impl Default for Limits {
    fn default() -> Self {
        Limits {
            include_depth: 1_000,
            nesting: 10_000,
            instantiation_depth: 10_000,
            list_length: 10_000_000,
            string_length: 50_000_000,
            bits_width: 1_000_000,
            value_size: 200_000_000,
            work: 400,
            output_size: 250_000_000,
            caps_errors: true,
        }
    }
}

/// Lets a caller end an evaluation that it no longer needs, as if it had met the work limit. The
/// evaluator asks every few thousand steps.
#[derive(Clone, Default)]
pub(crate) struct Stop(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Stop {
    /// Once `is_wanted` has said yes, it must do so until the evaluation has ended.
    pub fn when(is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Stop(Some(Arc::new(is_wanted)))
    }

    pub fn is_wanted(&self) -> bool {
        self.0.as_ref().is_some_and(|is_wanted| is_wanted())
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    IncludeDepth,
    Nesting,
    InstantiationDepth,
    ListLength,
    StringLength,
    BitsWidth,
    ValueSize,
    Work,
    OutputSize,
}

impl Limits {
    pub(crate) fn steps(&self) -> u64 {
        (self.work as u64).saturating_mul(1_000_000)
    }

    /// The message for input past a limit.
    pub(crate) fn refusal(&self, limit: Limit) -> String {
        let (name, value, unit) = self.describe(limit);
        format!("this exceeds the {name} limit of {value}{unit}")
    }

    /// The name, the value and the unit of a limit.
    #[inline]
    pub(crate) fn describe(&self, limit: Limit) -> (&'static str, usize, &'static str) {
        match limit {
            Limit::IncludeDepth => ("include depth", self.include_depth, " files"),
            Limit::Nesting => ("nesting", self.nesting, " levels"),
            Limit::InstantiationDepth => {
                ("instantiation depth", self.instantiation_depth, " levels")
            }
            Limit::ListLength => ("list length", self.list_length, " elements"),
            Limit::StringLength => ("string length", self.string_length, " bytes"),
            Limit::BitsWidth => ("bits width", self.bits_width, " bits"),
            Limit::ValueSize => ("value size", self.value_size, " elements and bytes"),
            Limit::Work => ("work", self.work, " million steps"),
            Limit::OutputSize => ("output size", self.output_size, " bytes"),
        }
    }
}
