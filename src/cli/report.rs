//! Diagnostics on the terminal, and the exit status.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use crate::diagnostic::{Cause, Diagnostic, Error};
use crate::fix::json_lines;
use crate::limits::Limits;
use crate::source::is_built;

/// Further diagnostics get one line each.
const MOST_DRAWN: usize = 500;
const NO_MLIR: &str = "MLIR's .td files are not part of tdr. Get them with `tdr fetch 22`, or pass \
    `mlir/include` of any LLVM checkout with `-I`";
const NO_MLIR_IN_DROP_IN: &str = "MLIR's .td files are not part of tdr. Pass `mlir/include` with \
    `-I`, from any LLVM checkout or as `tdr fetch 22` prints it";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum ErrorFormat {
    /// With the source lines
    #[default]
    Human,
    /// `file:line:col: error: message`
    Short,
    /// One JSON object a line
    Json,
}

pub(super) type Outcome<T = ()> = Result<T, Failure>;

/// Why a command ends early.
pub(super) enum Failure {
    /// Bad input, or output that cannot be written: status 1.
    Input(Error),
    /// The same, with the errors already printed.
    Reported,
    /// Bad usage: status 2.
    Usage(Diagnostic),
    /// Whoever reads the output has had enough.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Input(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Failure::Input(error.into())
    }
}

pub(super) struct Reporter {
    format: ErrorFormat,
    color: bool,
    no_mlir: &'static str,
}

impl Reporter {
    pub fn new(format: ErrorFormat) -> Self {
        let no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let color = std::io::stderr().is_terminal() && !no_color && !is_dumb;
        Reporter { format, color, no_mlir: NO_MLIR }
    }

    /// The drop-in finds no fetched files by itself.
    pub fn of_drop_in(format: ErrorFormat) -> Self {
        Reporter { no_mlir: NO_MLIR_IN_DROP_IN, ..Self::new(format) }
    }

    pub fn report<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        let render = |(index, diagnostic): (usize, Diagnostic)| match self.format {
            ErrorFormat::Human if index < MOST_DRAWN => diagnostic.render(self.color),
            _ => format!("{diagnostic}\n"),
        };
        let diagnostics = diagnostics.into_iter().map(|it| self.with_hints(it));
        let text = match self.format {
            ErrorFormat::Json => json_lines(diagnostics),
            _ => diagnostics.enumerate().map(render).collect(),
        };
        // If stderr is gone, there is nowhere to say so.
        let _ = std::io::stderr().write_all(text.as_bytes());
    }

    /// Like [`Self::report`], without the source lines.
    pub fn report_briefly(&self, diagnostics: &[Diagnostic]) {
        let format = if self.is_for_people() { ErrorFormat::Short } else { self.format };
        Reporter { format, ..*self }.report(diagnostics);
    }

    pub fn is_for_people(&self) -> bool {
        matches!(self.format, ErrorFormat::Human)
    }

    fn with_hints(&self, diagnostic: &Diagnostic) -> Diagnostic {
        match diagnostic.cause() {
            Some(Cause::MissingInclude(name)) if name.starts_with("mlir/") && !is_built(name) => {
                diagnostic.clone().with_hint(self.no_mlir)
            }
            _ => with_flags(diagnostic),
        }
    }

    /// A line about progress, which programs that read diagnostics do not want.
    pub fn status(&self, line: &str) {
        if !matches!(self.format, ErrorFormat::Json) {
            let _ = writeln!(std::io::stderr(), "{line}");
        }
    }

    pub fn exit(&self, outcome: Outcome) -> ExitCode {
        match &outcome {
            Err(Failure::Input(error)) => self.report(error.diagnostics()),
            Err(Failure::Usage(error)) => self.report([error]),
            _ => {}
        }
        ExitCode::from(match outcome {
            Ok(()) | Err(Failure::ClosedPipe) => 0,
            Err(Failure::Input(_) | Failure::Reported) => 1,
            Err(Failure::Usage(_)) => 2,
        })
    }
}

/// Adds the hint that names a flag, of which the library knows nothing.
pub(super) fn with_flags(original: &Diagnostic) -> Diagnostic {
    let mut diagnostic = original.clone();
    let hints = diagnostic.hints_mut();
    match original.cause() {
        Some(Cause::PastLimit(limit)) => {
            let flag = Limits::default().describe(*limit).0.replace(' ', "-");
            hints.insert(
                0,
                format!("if that is intended, raise the limit with `--max-{flag}`").into(),
            );
        }
        Some(Cause::NoDeepStack) => {
            hints.insert(
                1,
                "a lower `--max-nesting` or `--max-instantiation-depth` needs less".into(),
            );
        }
        Some(Cause::MissingInclude(name)) if !is_built(name) => {
            hints.push("pass the folder that holds it with `-I`".into())
        }
        Some(Cause::NeedsOption) => {
            hints.iter_mut().for_each(|hint| hint.text = hint.text.replace("the option `", "`--"))
        }
        _ => {}
    }
    diagnostic
}
