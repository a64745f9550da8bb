//! `tdr tblgen`: the flags of `llvm-tblgen`, `mlir-tblgen` and `mlir-jl-tblgen`.
//!
//! LLVM's tools take one dash or two, and `=false` on a switch. Their flags are first
//! respelled as those of `tdr gen`, which clap then reads.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Command, CommandFactory, FromArgMatches, Parser};

use super::generate::{OptionArgs, generate, generator_named};
use super::input::InputArgs;
use super::output::OutputArgs;
use super::report::{ErrorFormat, Failure, Outcome, Reporter};
use crate::Diagnostic;
use crate::emit::{self, Flavor, Options, dump};

/// The originals' names for flags that tdr calls otherwise.
const RENAMED: &[(&str, &str)] = &[
    ("I", "include"),
    ("D", "define"),
    ("o", "output"),
    ("d", "depfile"),
    ("attrdefs-dialect", "dialect"),
    ("typedefs-dialect", "dialect"),
    ("op-include-regex", "only"),
    ("op-exclude-regex", "skip"),
    ("name", "pass-group"),
    ("prefix", "pass-group"),
    ("disable-module-wrap", "no-module"),
    ("dialect-name", "module-name"),
];
/// Switches that builds pass, and that change nothing in tdr's output.
const WITHOUT_EFFECT: &[&str] = &[
    "long-string-literals",
    "allow-hugo-specific-features",
    "asmformat-error-is-fatal",
    "explain-missing",
    "color",
];
const DUMPS: [&str; 3] = ["print-records", "dump-json", "null-backend"];
const DEEPEST_RESPONSE_FILE: usize = 20;

/// A stand-in for llvm-tblgen, mlir-tblgen and mlir-jl-tblgen.
///
/// Flags take one dash or two, and `=VALUE` or a separate value. `@FILE` reads more flags.
#[derive(Parser)]
#[command(name = "tdr-tblgen", version, args_override_self = true)]
struct Args {
    /// The .td file
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The action, by its name without `gen-`; `jl-op-defs` is `julia`
    #[arg(long, value_name = "NAME", default_value = DUMPS[0], hide_default_value = true)]
    generator: String,
    /// Print how long each phase takes
    #[arg(long)]
    time_phases: bool,
    /// How to print errors and warnings
    #[arg(long, value_enum)]
    error_format: Option<ErrorFormat>,
    #[arg(long, hide = true, value_parser = ["none", "warn", "error"])]
    on_deprecated: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    input: InputArgs,
}

fn actions_help() -> String {
    let dumps = ["All records (the default)", "All records as JSON", "Nothing: only evaluate"];
    let dumps = DUMPS.iter().zip(dumps).map(|(name, about)| format!("  --{name:30}{about}\n"));
    let generators =
        emit::generators().map(|one| format!("  --gen-{:26}{}\n", one.name, one.about));
    dumps.chain(generators).fold("Actions:\n".to_owned(), |help, line| help + &line)
}

pub(super) fn run(flags: Vec<OsString>, format: ErrorFormat) -> ExitCode {
    let mut command = Args::command();
    let flags = match expand_response_files(flags, 0).and_then(|flags| respell(flags, &command)) {
        Ok(flags) => flags,
        Err(error) => return Reporter::new(format).exit(Err(Failure::Usage(error))),
    };
    if flags.iter().any(|flag| flag == "--help" || flag == "-h") {
        command = command.after_help(actions_help());
    }
    let matches = command.try_get_matches_from_mut(flags);
    let args = matches.and_then(|matches| Args::from_arg_matches(&matches));
    let args = args.unwrap_or_else(|error| error.exit());
    let reporter = Reporter::new(args.error_format.unwrap_or(format));
    reporter.exit(act(&args, &reporter))
}

fn act(args: &Args, reporter: &Reporter) -> Outcome {
    let generator = match args.generator.as_str() {
        name if DUMPS.contains(&name) => None,
        "jl-op-defs" => Some(generator_named("julia")),
        name => Some(generator_named(name.strip_prefix("gen-").unwrap_or(name))),
    };
    let dumps = format!("and the record dumps: {}", DUMPS.join(", "));
    let generator =
        generator.transpose().map_err(|error| Failure::Usage(error.with_hint(dumps)))?;

    let started = Instant::now();
    let records = args.input.load_with(args.input.strict_loader(), &args.file, reporter)?;
    let evaluated = Instant::now();
    let generated =
        generator.map(|generator| generate(generator, &[records], &options(args))).transpose()?;
    reporter.report(generated.iter().flat_map(|generated| &generated.warnings));
    // LLVM leaves the input out of a depfile.
    args.output.write(&Vec::from_iter(records.files()), 1, |out| {
        match (generated, args.generator.as_str()) {
            (Some(generated), _) => out.write_all(generated.text.as_bytes()),
            (None, "print-records") => dump::write_text(records, None, out),
            (None, "dump-json") => dump::write_json(records, None, out),
            _ => Ok(()),
        }
    })?;
    if args.time_phases {
        let phases = [
            ("Parse, build records", evaluated - started),
            ("Backend, write output", evaluated.elapsed()),
        ];
        for (phase, time) in phases.into_iter().chain([("Total", started.elapsed())]) {
            reporter.status(&format!("{:9.4} s  {phase}", time.as_secs_f64()));
        }
    }
    Ok(())
}

fn options(args: &Args) -> Options {
    let mut options = args.options.options();
    if args.generator == "jl-op-defs" && args.options.flavor.is_none() {
        options.flavor = Flavor::Either;
    }
    options
}

fn expand_response_files(flags: Vec<OsString>, depth: usize) -> Result<Vec<OsString>, Diagnostic> {
    let mut expanded = Vec::new();
    for flag in flags {
        let Some(path) = flag.to_str().and_then(|flag| flag.strip_prefix('@')) else {
            expanded.push(flag);
            continue;
        };
        let unusable = |reason: &str| {
            Diagnostic::error(format!("cannot use the response file `{path}`: {reason}"))
        };
        if depth == DEEPEST_RESPONSE_FILE {
            return Err(unusable("it includes itself"));
        }
        let bytes = std::fs::read(path).map_err(|error| unusable(&error.to_string()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\r', "");
        let words = shlex::split(&text).ok_or_else(|| unusable("a quote is not closed"))?;
        expanded.extend(expand_response_files(
            words.into_iter().map(OsString::from).collect(),
            depth + 1,
        )?);
    }
    Ok(expanded)
}

/// Turns LLVM's spellings into `--flag=value` and `--switch`. What is unknown is left for
/// clap to refuse.
fn respell(flags: Vec<OsString>, command: &Command) -> Result<Vec<OsString>, Diagnostic> {
    let (mut flags, mut respelled) = (flags.into_iter(), vec![OsString::from(command.get_name())]);
    while let Some(flag) = flags.next() {
        let Some(word) =
            flag.to_str().and_then(|flag| flag.strip_prefix('-')).filter(|word| !word.is_empty())
        else {
            respelled.push(flag);
            continue;
        };
        if word == "-" {
            respelled.extend(std::iter::once(flag).chain(flags));
            break;
        }
        let word = word.strip_prefix('-').unwrap_or(word);
        let (name, value) = match (word.split_at_checked(1), word.split_once('=')) {
            (Some((letter @ ("I" | "D"), rest)), _) if !rest.is_empty() => {
                (letter, Some(rest.strip_prefix('=').unwrap_or(rest)))
            }
            (_, Some((name, value))) => (name, Some(value)),
            _ => (word, None),
        };
        let name = RENAMED.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
        let known = command.get_arguments().find(|argument| argument.get_long() == Some(name));
        let long = OsString::from(format!("--{name}"));
        match known.map(|argument| argument.get_action().takes_values()) {
            Some(true) => {
                let missing = || Diagnostic::error(format!("`{}` needs a value", flag.display()));
                let value =
                    value.map(OsString::from).or_else(|| flags.next()).ok_or_else(missing)?;
                // To LLVM, an empty pattern or name is none.
                if !value.is_empty() {
                    respelled.push([long, value].join("=".as_ref()));
                }
            }
            Some(false) if matches!(value, Some("0" | "false" | "False" | "FALSE")) => {
                respelled.retain(|old| *old != long)
            }
            Some(false) if matches!(value, None | Some("1" | "true" | "True" | "TRUE")) => {
                respelled.push(long)
            }
            None if DUMPS.contains(&name)
                || name.starts_with("gen-")
                || name.starts_with("print-") =>
            {
                respelled.push(format!("--generator={name}").into());
            }
            None if WITHOUT_EFFECT.contains(&name) => {}
            None if name == "h" => respelled.push(flag),
            _ => respelled.push(format!("--{word}").into()),
        }
    }
    Ok(respelled)
}
