//! `python-attr-bindings`: a function that makes each attribute and type, and one that tests for it.

use super::names::{class_scope, op_names, parameter_scope};
use super::package::{Imports, start_module};
use super::support;
use super::text::{literal, write_docstring, write_gap, write_list};
use crate::diagnostic::Error;
use crate::generate::binding::text::{
    Argument, Constant, Constructor, Constructors, Defs, Expected, HandWritten, Spelling, Step,
    Test, Word,
};
use crate::generate::binding::{Members, snake_case};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input};
use crate::ods::attr_type::Kind;
use crate::ods::{Op, dedent};

pub(super) fn generate(input: &Input, options: (Imports, HandWritten)) -> Result<Generated, Error> {
    let (Imports { package }, hand_written) = options;
    let (models, defs) = (input.models()?, Defs::new(&input.all));
    let selected = defs.narrow(&input.all, &input.selection).select(&models)?;
    let ops = selected.ops.clone();
    let of_ops = Members::new(selected, |_, error| Err(error)).map(|it| it.dialect);
    let dialect = defs.choose_dialect(of_ops, !ops.is_empty(), &input.selection)?.name();
    defs.require_valid(&[dialect])?;
    let ops = Vec::from_iter(ops.into_iter().filter(|op| op.dialect().name() == dialect));
    let constructors = plan(input, &defs, dialect, &ops, &hand_written);

    let mut w = start_module(&format!("Attributes and types of the dialect `{dialect}`."));
    for module in ["collections.abc", "math", "numbers", "re", "struct", "typing"] {
        w.line(format_args!(
            "import {module} as _ods_{}",
            module.trim_start_matches("collections.")
        ));
    }
    w.blank();
    w.line(format_args!("from {} import ir as _ods_ir", package.name()));
    w.blank();
    let names = constructors.all.iter().flat_map(|it| [literal(&it.name), literal(&it.test_name)]);
    write_list(&mut w, "__all__: list[str] = [", &Vec::from_iter(names), "]");
    support::write_with_helpers(&mut w, |w| {
        constructors.all.iter().for_each(|it| Function::new(it).write(w));
    });
    Ok(Generated::new(w, constructors.warnings))
}

/// No function is named like that of an op, since a dialect's module imports all of both.
pub(super) fn plan<'d, 'r>(
    input: &Input,
    defs: &'d Defs<'r>,
    dialect: &str,
    ops: &[&Op],
    hand_written: &HandWritten,
) -> Constructors<'d, 'r> {
    let mut scope = class_scope();
    scope.avoid(op_names(ops).1.iter().map(String::as_str));
    defs.constructors(&[dialect], hand_written, input.features, &mut scope)
}

/// The names in one function. Both lists have an entry for each parameter of the def.
struct Function<'a, 'r> {
    plan: &'a Constructor<'a, 'r>,
    names: Vec<String>,
    /// The variables that hold the arguments' texts.
    texts: Vec<String>,
}

impl<'a, 'r> Function<'a, 'r> {
    fn new(plan: &'a Constructor<'a, 'r>) -> Self {
        let mut scope = parameter_scope();
        let wanted = plan.def.parameters().iter().map(|it| snake_case(it.name()));
        let names = scope.claim_all(&Vec::from_iter(wanted));
        let texts = names.iter().map(|name| scope.claim(&format!("{name}_text"))).collect();
        Function { plan, names, texts }
    }

    fn write(&self, w: &mut Writer) {
        let Constructor { def, name, test_name, class, steps, .. } = self.plan;
        let base = base_class(def.kind());
        write_gap(w);
        write_list(w, &format!("def {name}("), &self.signature(), format_args!(") -> {base}:"));
        w.indented(|w| {
            write_docstring(w, &self.documentation());
            for (at, argument) in self.plan.taken() {
                let (name, text) = (&self.names[at], &self.texts[at]);
                let spelled = spell(&argument.spelling, &literal(name), name);
                match argument.may_lack_text() {
                    true => w.line(format_args!("{text} = None if {name} is None else {spelled}")),
                    false => w.line(format_args!("{text} = {spelled}")),
                }
            }
            let words = match &steps[..] {
                [Step::Write(words)] => format!("[{}]", self.words(words).join(", ")),
                _ => {
                    w.line("_ods_words: _ods_Words = []");
                    self.write_steps(w, steps);
                    "_ods_words".to_owned()
                }
            };
            let arguments = [format!("{base}.parse"), words, "context".to_owned()];
            write_list(w, "return _ods_parse_words(", &arguments, ")");
        });
        write_gap(w);
        w.line(format_args!("def {test_name}(value: object) -> bool:"));
        w.indented(|w| {
            write_docstring(w, &format!("Whether `value` is a `{}`.", self.plan.label()));
            w.line(format_args!(
                "return _ods_is_of_class(value, {base}, {})",
                literal(&class.pattern)
            ));
        });
    }

    fn signature(&self) -> Vec<String> {
        let declare = |(at, argument): (usize, &Argument)| {
            let or_none = if argument.may_lack_text() { " | None" } else { "" };
            let default = default(argument).map(|it| format!(" = {it}")).unwrap_or_default();
            format!("{}: {}{or_none}{default}", self.names[at], hint(&argument.spelling))
        };
        let required = self.plan.taken().filter(|(_, it)| it.default.is_none());
        let optional = self.plan.taken().filter(|(_, it)| it.default.is_some());
        (required.map(declare).chain(["*".to_owned()]))
            .chain(optional.map(declare))
            .chain(["context: _ods_ir.Context | None = None".to_owned()])
            .collect()
    }

    fn documentation(&self) -> String {
        let omissions = self.plan.omissions().map(|it| it + ".").unwrap_or_default();
        let paragraphs = [self.plan.headline(), dedent(self.plan.def.description()), omissions];
        let mut text = paragraphs.map(|it| it.trim_end().to_owned()).join("\n\n") + "\n\nArgs:\n";
        for (at, argument) in self.plan.taken() {
            text += &format!("    {}: {}\n", self.names[at], argument.about());
        }
        text + "    context: the current one, if left out"
    }

    fn write_steps(&self, w: &mut Writer, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Write(words) => write_list(w, "_ods_words += [", &self.words(words), "]"),
                Step::Separate(text) => w.line(format_args!("_ods_comma = {}", literal(text))),
                Step::Refuse(at, reason) => {
                    let message = literal(&format!("`{}` {reason}", self.names[*at]));
                    w.line(format_args!("raise builtins.ValueError({message})"));
                }
                Step::If { any_of, then, otherwise } => {
                    let test = Vec::from_iter(any_of.iter().map(|it| self.test(it))).join(" or ");
                    if then.is_empty() {
                        w.line(format_args!("if not ({test}):"));
                    } else {
                        w.line(format_args!("if {test}:"));
                        w.indented(|w| self.write_steps(w, then));
                        if !otherwise.is_empty() {
                            w.line("else:");
                        }
                    }
                    w.indented(|w| self.write_steps(w, otherwise));
                }
            }
        }
    }

    fn words(&self, words: &[Word]) -> Vec<String> {
        let spell = |word: &Word| match word {
            Word::Text(text) => literal(text),
            Word::Value(at) => self.texts[*at].clone(),
            Word::Separator => "_ods_comma".to_owned(),
            Word::Guard(at, next) => {
                format!("({}, {})", literal(&self.names[*at]), literal(&next.pattern()))
            }
        };
        words.iter().map(spell).collect()
    }

    fn test(&self, Test { parameter, is_equal, expected }: &Test) -> String {
        let (text, operator) = (&self.texts[*parameter], if *is_equal { "==" } else { "!=" });
        let expected = match expected {
            Expected::Nothing if *is_equal => return format!("{text} is None"),
            Expected::Nothing => return format!("{text} is not None"),
            Expected::Text(text) => literal(text),
            Expected::OfDefault => {
                let of = |it: &Argument| Some(spell(it.spelling.present(), "\"\"", &default(it)?));
                self.plan.arguments[*parameter].as_ref().and_then(of).unwrap_or_default()
            }
        };
        format!("{text} {operator} {expected}")
    }
}

fn base_class(kind: Kind) -> &'static str {
    kind.pick("_ods_ir.Attribute", "_ods_ir.Type")
}

fn boolean(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}

fn default(argument: &Argument) -> Option<String> {
    Some(match argument.default? {
        Constant::Nothing => "None".to_owned(),
        Constant::EmptyList => "()".to_owned(),
        Constant::Bool(it) => boolean(it).to_owned(),
        Constant::Integer(it) => it.to_string(),
        Constant::Float(it) => format!("{it:?}"),
        Constant::String(it) => literal(it),
        Constant::Case(it) => {
            argument.spelling.cases()?.text_of(it).map_or(it.to_string(), literal)
        }
    })
}

fn hint(spelling: &Spelling) -> String {
    match spelling {
        Spelling::Bool => "bool".to_owned(),
        Spelling::Integer { .. } => "int".to_owned(),
        Spelling::Float(_) => "float".to_owned(),
        Spelling::String => "str | bytes".to_owned(),
        // The enum's class is in another module, which a project need not generate. It is an `int`.
        Spelling::Enum(it) => {
            let texts = Vec::from_iter(it.numbers.keys().map(|text| literal(text))).join(", ");
            let texts = match it.separator.is_empty() && !texts.is_empty() {
                true => format!("_ods_typing.Literal[{texts}]"),
                false => "str".to_owned(),
            };
            format!(
                "{texts} | int{}",
                if it.wrapper.is_some() { " | _ods_ir.Attribute" } else { "" }
            )
        }
        Spelling::AffineMap => "_ods_ir.AffineMap".to_owned(),
        Spelling::Printed { kind, .. } => base_class(*kind).to_owned(),
        Spelling::Either(attribute, plain) => format!("{} | {}", hint(plain), hint(attribute)),
        Spelling::Between(_, inner, _) => hint(inner),
        Spelling::List(element) => format!("_ods_abc.Sequence[{}]", hint(element)),
        Spelling::Optional(inner) => format!("{} | None", hint(inner)),
    }
}

/// The expression for the text of `value`. Its errors speak of `name`, which is an expression too.
fn spell(spelling: &Spelling, name: &str, value: &str) -> String {
    let call = |helper: &str, more: &str| format!("_ods_{helper}_text({name}, {value}{more})");
    let either = |attribute: &Spelling, plain: &str| {
        let attribute = spell(attribute, name, value);
        format!("({attribute} if builtins.isinstance({value}, _ods_ir.Attribute) else {plain})")
    };
    match spelling {
        Spelling::Bool => call("bool", ""),
        Spelling::Integer { width, is_signed } => {
            call("int", &format!(", {width}, {}", boolean(*is_signed)))
        }
        Spelling::Float(width) => call("float", &format!(", {width}")),
        Spelling::String => call("string", ""),
        Spelling::Enum(it) => {
            let case = it.wrapper.as_ref().map_or(value.to_owned(), |it| either(it, value));
            let pairs =
                it.numbers.iter().map(|(text, number)| format!("{}: {number}", literal(text)));
            let (class, pairs) = (literal(it.enumeration.name()), Vec::from_iter(pairs).join(", "));
            let flags = match it.separator {
                "" => String::new(),
                separator => format!(", {}, {}", literal(separator), boolean(it.is_quoted)),
            };
            let numeric = if it.is_numeric { ", is_numeric=True" } else { "" };
            format!("_ods_case_text({name}, {case}, {class}, {{{pairs}}}{flags}{numeric})")
        }
        Spelling::AffineMap => call("map", ""),
        Spelling::Printed { kind, class, is_before_colon } => {
            let class = class
                .as_ref()
                .map(|it| format!(", {}, {}", literal(&it.name), literal(&it.pattern)));
            let colon = if *is_before_colon { ", is_before_colon=True" } else { "" };
            let (base, class) = (base_class(*kind), class.unwrap_or_default());
            call("printed", &format!(", {base}{class}{colon}"))
        }
        Spelling::Either(attribute, plain) => either(attribute, &spell(plain, name, value)),
        Spelling::Between(before, inner, after) => {
            let parts = [literal(before), spell(inner, name, value), literal(after)];
            Vec::from_iter(parts.into_iter().filter(|it| it != "\"\"")).join(" + ")
        }
        Spelling::List(element) => {
            call("list", &format!(", lambda name, it: {}", spell(element, "name", "it")))
        }
        Spelling::Optional(inner) => {
            format!("(\"\" if {value} is None else {})", spell(inner, name, value))
        }
    }
}
