//! `tdr gen`, and the options of generators.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedI64ValueParser, TypedValueParser};

use super::deprecated::OnDeprecated;
use super::input::InputArgs;
use super::output::OutputArgs;
use super::report::{Failure, Outcome, Reporter};
use crate::diagnostic::did_you_mean;
use crate::emit::{self, Flavor, Generated, Generator, NamePattern, Options, Run};
use crate::ods::{Dialect, NEWEST, OLDEST, older_than_cpp};
use crate::{Diagnostic, Error, Records};

#[derive(clap::Args)]
pub(super) struct Args {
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

/// These are also the keys of a job in `tdr.toml`.
#[derive(clap::Args, Default)]
pub(super) struct OptionArgs {
    /// The dialect to generate, if the files define several
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<String>,
    /// Keep only the ops whose full name matches
    #[arg(long, value_name = "REGEX", visible_alias = "op-include-regex")]
    #[arg(value_parser = NamePattern::new)]
    pub only: Option<NamePattern>,
    /// Leave out the ops whose full name matches
    #[arg(long, value_name = "REGEX", visible_alias = "op-exclude-regex")]
    #[arg(value_parser = NamePattern::new)]
    pub skip: Option<NamePattern>,
    /// Apply the rules of this MLIR release, not of the one that the files suggest
    #[arg(long, value_name = "N", value_parser = ods_version())]
    pub ods_version: Option<u32>,
    /// What to do about uses of defs that are marked Deprecated
    #[arg(long, value_name = "ACTION", value_enum, default_value_t)]
    pub on_deprecated: OnDeprecated,
    /// julia: whose calling conventions to follow [default: mlir-jl]
    #[arg(long, value_parser = flavor_parser())]
    pub flavor: Option<Flavor>,
    /// julia: add the dialect's enums
    #[arg(long)]
    pub enums: bool,
    /// julia: leave out the `module` around the functions
    #[arg(long)]
    pub no_module: bool,
    /// julia: the bindings live outside the MLIR package
    #[arg(long)]
    pub external: bool,
    /// julia: the name of the module [default: the dialect's]
    #[arg(long, value_name = "NAME")]
    pub module_name: Option<String>,
    /// doc: leave this prefix out of C++ class names
    #[arg(long, value_name = "PREFIX")]
    pub strip_prefix: Option<String>,
    /// doc: list ops in source order, not by name
    #[arg(long)]
    pub keep_op_source_order: bool,
    /// C++: split op definitions into this many parts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub op_shard_count: Option<u16>,
    /// C++: the name of the group of passes
    #[arg(long, value_name = "NAME")]
    pub pass_group: Option<String>,
}

impl OptionArgs {
    pub fn options(&self) -> Options {
        Options {
            ods_version: self.ods_version,
            dialect: self.dialect.clone().filter(|name| !name.is_empty()),
            include_ops: self.only.clone(),
            exclude_ops: self.skip.clone().filter(|pattern| !pattern.is_empty()),
            op_shard_count: self.op_shard_count.map(usize::from),
            pass_group: self.pass_group.clone(),
            flavor: self.flavor.unwrap_or_default(),
            enums: self.enums,
            no_module: self.no_module,
            external: self.external,
            module_name: self.module_name.clone().filter(|name| !name.is_empty()),
            strip_prefix: self.strip_prefix.clone(),
            keep_op_order: self.keep_op_source_order,
        }
    }

    /// A warning for each option that is given and that `generator` does not use, with its name.
    /// `ods-version` and `on-deprecated` concern the input, so they suit every generator.
    pub fn unused_by(&self, generator: &str) -> Vec<(&'static str, Diagnostic)> {
        let of_dialects = "julia doc dialect-doc op-doc attrdef-doc typedef-doc dialect-decls \
            dialect-defs attrdef-decls attrdef-defs typedef-decls typedef-defs";
        let of_ops = "julia doc dialect-doc op-doc op-decls op-defs";
        let of_classes = "doc dialect-doc op-doc attrdef-doc typedef-doc enum-doc";
        let of_passes = "pass-decls pass-capi-header pass-capi-impl";
        let options = [
            ("dialect", self.dialect.is_some(), of_dialects),
            ("only", self.only.is_some(), of_ops),
            ("skip", self.skip.is_some(), of_ops),
            ("flavor", self.flavor.is_some(), "julia"),
            ("enums", self.enums, "julia"),
            ("no-module", self.no_module, "julia"),
            ("external", self.external, "julia"),
            ("module-name", self.module_name.is_some(), "julia"),
            ("strip-prefix", self.strip_prefix.is_some(), of_classes),
            ("keep-op-source-order", self.keep_op_source_order, "doc dialect-doc op-doc"),
            ("op-shard-count", self.op_shard_count.is_some(), "op-decls op-defs"),
            ("pass-group", self.pass_group.is_some(), of_passes),
        ];
        let unused = options.into_iter().filter(|&(_, is_given, users)| {
            is_given && !users.split(' ').any(|user| user == generator)
        });
        let warnings = unused.map(|(name, _, users)| {
            let message = format!("`{generator}` does not use the option `{name}`");
            let hint = format!("it is for: {}", users.replace(' ', ", "));
            (name, Diagnostic::warning(message).with_hint(hint))
        });
        warnings.collect()
    }
}

pub(super) fn ods_version() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(OLDEST)..=i64::from(NEWEST))
}

fn flavor_parser() -> impl TypedValueParser<Value = Flavor> {
    let flavor = |name: String| if name == "reactant" { Flavor::Reactant } else { Flavor::MlirJl };
    PossibleValuesParser::new(["mlir-jl", "reactant"]).map(flavor)
}

fn generator_parser() -> impl TypedValueParser<Value = &'static Generator> {
    let names = emit::generators()
        .map(|generator| PossibleValue::new(generator.name).help(generator.about));
    PossibleValuesParser::new(names)
        .try_map(|name| generator_named(&name).map_err(|error| error.to_string()))
}

pub(super) fn generator_named(name: &str) -> Result<&'static Generator, Diagnostic> {
    emit::generators().find(|generator| generator.name == name).ok_or_else(|| {
        let names: Vec<_> = emit::generators().map(|generator| generator.name).collect();
        Diagnostic::error(format!("tdr has no generator `{name}`"))
            .with_hint(format!("it has: {}", names.join(", ")))
    })
}

pub(super) fn check_input_count(generator: &Generator, count: usize) -> Result<(), Diagnostic> {
    match (&generator.run, count) {
        (Run::OneInput(_), 1) | (Run::ManyInputs(_), 1..) => Ok(()),
        (_, 0) => Err(Diagnostic::error("there is no input")),
        _ => Err(Diagnostic::error(format!(
            "`{}` takes one input, but is given {count}",
            generator.name
        ))),
    }
}

/// Runs a generator on as many inputs as [`check_input_count`] allows.
pub(super) fn generate(
    generator: &Generator,
    inputs: &[&Records],
    options: &Options,
) -> Result<Generated, Error> {
    inputs.iter().try_for_each(|records| records.check_expanded_size())?;
    let mut generated = match generator.run {
        Run::OneInput(run) => run(inputs[0], options),
        Run::ManyInputs(run) => run(inputs, options),
    }?;
    if emit::cpp_generators().any(|cpp| cpp.name == generator.name) {
        generated.warnings.extend(older_than_cpp(inputs[0], options.ods_version));
    }
    generated.warnings.extend(options.dialect.as_deref().and_then(|name| unknown(name, inputs)));
    Ok(generated)
}

/// Like mlir-tblgen's, some generators answer a misspelled dialect with a file that has no classes.
fn unknown(dialect: &str, inputs: &[&Records]) -> Option<Diagnostic> {
    let names = || inputs.iter().flat_map(|records| Dialect::all(records)).map(|it| it.name());
    names().all(|name| name != dialect).then(|| {
        let warning = Diagnostic::warning(format!("there is no dialect `{dialect}`"));
        warning.with_hints(did_you_mean(dialect, names()))
    })
}

pub(super) fn run(args: &Args, reporter: &Reporter) -> Outcome {
    check_input_count(args.generator, args.files.len()).map_err(Failure::Usage)?;
    reporter.report(args.options.unused_by(args.generator.name).iter().map(|unused| &unused.1));
    let inputs = args.input.load_all(&args.files, reporter)?;
    reporter.report(&args.options.on_deprecated.check(&inputs)?);
    let generated = generate(args.generator, &inputs, &args.options.options())?;
    reporter.report(&generated.warnings);
    let files: Vec<_> = inputs.iter().flat_map(|records| records.files()).collect();
    args.output.write(&files, 0, |out| out.write_all(generated.text.as_bytes()))
}
