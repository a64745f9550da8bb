//! `tdr gen`, and the options of generators.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedI64ValueParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::cli::input::InputArgs;
use crate::cli::output::OutputArgs;
use crate::cli::report::{Failure, Outcome, Reporter};
use crate::generate::options::{Flag, Settings, Takes};
use crate::generate::{self, Generator};
use crate::ods::{NEWEST, OLDEST};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to generate
    #[arg(value_parser = generator_parser())]
    generator: &'static Generator,
    /// The .td files; `-` is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// The options of all generators. These are also the keys of a job in `tdr.toml`.
pub(crate) struct OptionArgs(pub Settings);

impl clap::Args for OptionArgs {
    fn augment_args(command: Command) -> Command {
        command.args(generate::flags().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for OptionArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |Flag { name, .. }| {
            matches.value_source(name).filter(|&source| source == ValueSource::CommandLine)?;
            let values = matches.get_raw(name)?.filter_map(|value| value.to_str());
            Some((name, Vec::from_iter(values).join("\n")))
        };
        Ok(OptionArgs(generate::flags().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}

fn argument(flag: Flag) -> Arg {
    let argument = Arg::new(flag.name).long(flag.name).visible_aliases(flag.alias).help(flag.help);
    let checked = move |text: &str| flag.check(text);
    match flag.takes {
        Takes::Nothing => argument.action(ArgAction::SetTrue),
        Takes::Text(name) => argument.value_name(name).value_parser(checked),
        Takes::Texts(name) => {
            argument.value_name(name).value_parser(checked).action(ArgAction::Append)
        }
        Takes::OneOf(name, all) => argument.value_name(name).value_parser(all.to_vec()),
        Takes::Integer(..) => argument.value_name("N").value_parser(checked),
    }
}

pub(super) fn ods_version() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(OLDEST)..=i64::from(NEWEST))
}

fn generator_parser() -> impl TypedValueParser<Value = &'static Generator> {
    let names = generate::generators()
        .map(|generator| PossibleValue::new(generator.name).help(generator.about));
    PossibleValuesParser::new(names)
        .try_map(|name| generate::generator_named(&name).map_err(|error| error.to_string()))
}

pub(crate) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    let (generator, OptionArgs(settings)) = (args.generator, &args.options);
    generator.check_input_count(args.files.len()).map_err(Failure::Usage)?;
    let unused = settings.keys().filter_map(|name| generate::unused_option(generator, name));
    reporter.report(&Vec::from_iter(unused));
    // Every file is read before the first failure ends the run, so that all errors come out.
    let loaded: Vec<_> = args.files.iter().map(|file| args.input.load(file, reporter)).collect();
    let inputs = loaded.into_iter().collect::<Outcome<Vec<_>>>()?;
    let content = generator.run(&inputs, settings, |warnings| reporter.report(warnings))?;
    let files: Vec<_> = inputs.iter().flat_map(|records| records.files()).collect();
    args.output.write(&files, &[], content)
}
