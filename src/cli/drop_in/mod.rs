//! `tdr tblgen`: the flags of `llvm-tblgen`, `mlir-tblgen` and `mlir-jl-tblgen`.

mod llvm_flags;
mod response_file;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Command, CommandFactory, FromArgMatches, Parser, ValueEnum};

use super::commands::generate::OptionArgs;
use super::input::InputArgs;
use super::output::{self, OutputArgs};
use super::process::main_stack;
use super::report::{ErrorFormat, Failure, Outcome, Reporter};
use crate::generate::{self, Generator};
use crate::loader::CommonWork;
use llvm_flags::Flags;

const DEFAULT_ACTION: &str = "print-records";

/// A stand-in for llvm-tblgen, mlir-tblgen and mlir-jl-tblgen.
///
/// Flags take one dash or two, and `=VALUE` or a separate value. `@FILE` reads more flags.
#[derive(Parser)]
#[command(name = "tdr-tblgen", version)]
struct Args {
    /// The .td file
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The action, by its name without `gen-`; `emit-op-table-defs` and `jl-op-defs` are `julia`
    #[arg(long, value_name = "NAME", default_value = DEFAULT_ACTION, hide_default_value = true)]
    generator: String,
    /// Print how long each phase takes
    #[arg(long)]
    time_phases: bool,
    /// How to print errors and warnings
    #[arg(long, value_enum)]
    error_format: Option<ErrorFormat>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn run(words: Vec<OsString>, format: ErrorFormat) -> ExitCode {
    let mut reporter = Reporter::of_drop_in(format);
    let outcome = parse_and_act(words, &mut reporter);
    reporter.exit(outcome)
}

fn parse_and_act(words: Vec<OsString>, reporter: &mut Reporter) -> Outcome {
    let mut command = Args::command();
    let (words, response_files) = response_file::expand(words).map_err(Failure::Usage)?;
    let flags = Flags::read(words, &command).map_err(Failure::Usage)?;
    if let Some(help) = help(&flags, &command) {
        return output::print(help);
    }
    let text = |flag| flags.value(flag).unwrap_or_default().to_string_lossy();
    if let Ok(format) = ErrorFormat::from_str(&text("error-format"), false) {
        *reporter = Reporter::of_drop_in(format);
    }
    // A generator that tdr lacks explains the flags that it lacks, so it is named first.
    let generator = generator(&text("generator"))?;
    let words = flags.respell(generator, &command);
    let matches = command.try_get_matches_from_mut(words);
    let args = matches.and_then(|matches| Args::from_arg_matches(&matches));
    act(args.unwrap_or_else(|error| error.exit()), generator, &response_files, reporter)
}

/// The help that the flags ask for, if any.
fn help(flags: &Flags, command: &Command) -> Option<String> {
    let with_hidden = flags.has_switch(&["help-hidden", "help-list-hidden"]);
    let is_long = with_hidden || flags.has_switch(&["help", "help-list"]);
    if !is_long && !flags.has_switch(&["h"]) {
        return None;
    }
    let mut more = format!("Actions, by default --{DEFAULT_ACTION}:\n");
    for one in generate::generators() {
        let flag = format!("{}{}", if one.is_dump() { "" } else { "gen-" }, one.name);
        more += &format!("  --{flag:33} {}\n", one.about);
    }
    more += &format!("\nLLVM's names for options:\n{}", Flags::renamings());
    if with_hidden {
        more += "\nAccepted, with no effect:\n";
        more.extend(Flags::without_effect(command).map(|flag| format!("  --{flag}\n")));
    }
    let mut command = command.clone().after_help(more);
    Some(if is_long { command.render_long_help() } else { command.render_help() }.to_string())
}

fn generator(action: &str) -> Outcome<&'static Generator> {
    let name = if action.is_empty() {
        DEFAULT_ACTION
    } else {
        action.strip_prefix("gen-").unwrap_or(action)
    };
    let aliased = generate::generators().find(|it| it.aliases.contains(&action));
    aliased.map_or_else(|| generate::generator_named(name), Ok).map_err(Failure::Usage)
}

fn act(
    args: Args,
    generator: &Generator,
    response_files: &[PathBuf],
    reporter: &Reporter,
) -> Outcome {
    let started = Instant::now();
    // A build names its outputs, and has other work for the other cores.
    let common = match args.output.output {
        Some(_) => CommonWork::on_stack_of(main_stack()),
        None => CommonWork::default(),
    };
    let records =
        args.input.load_with(args.input.strict_loader(), &common, &args.file, reporter)?;
    let evaluated = Instant::now();
    let OptionArgs(settings) = args.options;
    let content = generator.run(&[records], &settings, |warnings| reporter.report(warnings))?;
    args.output.write(&Vec::from_iter(records.files()), response_files, content)?;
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
