//! Reads one pattern. It binds and looks up the names, and places each error in the source text.

use std::cell::Cell;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Binding, Bound, Condition, NativeCode, Pattern, Symbol, Yield};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::ods::check::validity::identifier::require_identifier;
use crate::ods::constraint::predicate::{placeholders, without_text};
use crate::ods::op::read;
use crate::ods::reading::accessors::Fields;
use crate::ods::{Argument, Constraint, Model, Op};
use crate::records::{Dag, Record, Value};
use crate::source::Location;

const DEEPEST: usize = 256;
/// Dags share subtrees and C++, so a few lines can stand for exponentially large patterns.
pub(super) const MOST_WORK: usize = 1 << 28;
/// What a dag or an argument counts as, in bytes of C++.
const NODE_COST: usize = 256;
/// One more means "never matches" to MLIR.
const HIGHEST_BENEFIT: u16 = u16::MAX - 1;

pub(super) type Read<T> = Result<T, Diagnostic>;

pub(super) struct Reader<'a, 'm> {
    pub record: Record<'m>,
    pub model: &'m Model<'m>,
    bindings: IndexMap<&'m str, Binding<'m>, FxBuildHasher>,
    depth: usize,
    /// That of all patterns so far.
    work: &'a Cell<usize>,
    pub matched_ops: i64,
}

/// The operator of a dag.
#[derive(Clone, Copy)]
pub(super) enum Head<'m> {
    Op(&'m Op<'m>),
    Native(NativeCode<'m>),
    Directive(&'m str),
}

pub(crate) const EITHER: &str = "either";
pub(crate) const DIRECTIVES: &[&str] =
    &[EITHER, "variadic", "replaceWithValue", "location", "returnType"];

pub(super) fn read<'m>(
    record: Record<'m>,
    cpp_class: String,
    model: &'m Model<'m>,
    work: &Cell<usize>,
) -> Read<Pattern<'m>> {
    require_identifier(&cpp_class, "pattern", record)?;
    if record.is_anonymous()
        && record.records().def(&cpp_class).is_some_and(|it| it.is_a("Pattern"))
    {
        let message = format!("this pattern would be `{cpp_class}` in C++, as another one is");
        return Err(record.error(message).with_hint("give it a name"));
    }
    let bindings = IndexMap::default();
    let mut reader = Reader { record, model, bindings, depth: 0, work, matched_ops: 0 };
    let (root, source) = reader.source(record.required("sourcePattern")?)?;
    let conditions = reader.dags("constraints")?.into_iter().map(|dag| reader.condition(dag));
    let conditions = conditions.collect::<Read<_>>()?;
    let results = reader.results(root, &reader.dags("resultPatterns")?)?;
    let supplemental = reader.dags("supplementalPatterns")?.into_iter();
    let supplemental = supplemental.map(|dag| reader.result(dag, None)).collect::<Read<_>>()?;
    let benefit = reader.benefit()?;
    let bindings = reader.bindings.into_values().collect();
    Ok(Pattern {
        record,
        cpp_class,
        root,
        source,
        conditions,
        results,
        supplemental,
        bindings,
        benefit,
    })
}

impl<'m> Reader<'_, 'm> {
    /// Older releases lack some of the lists.
    fn dags(&self, name: &str) -> Read<Vec<Dag<'m>>> {
        self.record.field(name).map_or(Ok(Vec::new()), |_| self.record.required(name))
    }

    fn benefit(&self) -> Read<u16> {
        let delta: Vec<_> = self.record.required::<Dag>("benefitDelta")?.args().collect();
        let Some(delta) =
            delta.first().filter(|_| delta.len() == 1).and_then(|it| it.value.as_int())
        else {
            return Err(self.error_at("addBenefit", "`addBenefit` takes one integer"));
        };
        let sum = self.matched_ops.saturating_add(delta);
        u16::try_from(sum).ok().filter(|&sum| sum <= HIGHEST_BENEFIT).ok_or_else(|| {
            let message = format!("the benefit is {sum}, but must be from 0 to {HIGHEST_BENEFIT}");
            let hint =
                format!("`addBenefit` adds to the number of matched ops, {}", self.matched_ops);
            self.error_at("addBenefit", message).with_hint(hint)
        })
    }

    fn condition(&self, dag: Dag<'m>) -> Read<Condition<'m>> {
        let name = || dag.operator().as_written();
        let error = |problem: &str| self.error_at(&name(), format!("`{}` {problem}", name()));
        let Some(record) = dag.operator().as_def().filter(|it| it.is_a("Constraint")) else {
            return Err(error("is no constraint").with_hint("write `Constraint<CPred<\"...\">>`"));
        };
        let constraint = Constraint::new(record);
        let names = dag.args().map(|argument| match argument.name {
            Some(name) => self.lookup(name),
            None => Err(error(&format!("takes only names, not {}", argument.value.brief()))),
        });
        let arguments: Vec<_> = names.collect::<Read<_>>()?;
        let code = constraint.condition()?.unwrap_or_default();
        self.spend(NODE_COST * (1 + arguments.len()) + constraint.summary().len())?;
        let subject = match (constraint.subject(), &arguments[..]) {
            (Some("attribute"), _) => {
                let hint = format!("put it on the attribute in the source, as `{}:$name`", name());
                return Err(error("cannot be among a pattern's constraints").with_hint(hint));
            }
            (Some("type"), [only])
                if !matches!(only.yields(), Yield::Property | Yield::Pack(0)) =>
            {
                self.placeholders(&code, &name, &["_self", "_builder"], 0)?;
                None
            }
            (Some("type"), _) => {
                let hint = format!("write `({} $name)`", name());
                return Err(error("is a type constraint, and takes one value").with_hint(hint));
            }
            _ => {
                let subject = dag.operator_name().map(|name| self.lookup(name)).transpose()?;
                if subject.is_none() && placeholders(&without_text(&code)).any(|it| it == "_self") {
                    let hint = format!("write `({}:$name)`", name());
                    return Err(error("uses `$_self`, but is given none").with_hint(hint));
                }
                self.placeholders(&code, &name, &["_self", "_builder"], arguments.len())?;
                subject
            }
        };
        Ok(Condition { constraint, subject, arguments })
    }

    /// Reads what is in `dag`, within the limits.
    pub fn inside<T>(
        &mut self,
        dag: Dag<'m>,
        read: impl FnOnce(&mut Self, Head<'m>) -> Read<T>,
    ) -> Read<T> {
        if self.depth == DEEPEST {
            return Err(self.error(format!("this pattern nests more than {DEEPEST} deep")));
        }
        let head = self.head(dag)?;
        let of_op = if let Head::Op(op) = head { repeated_text(op) } else { 0 };
        self.spend(NODE_COST * (1 + dag.args().len()) + of_op)?;
        self.depth += 1;
        let result = read(self, head);
        self.depth -= 1;
        result
    }

    fn spend(&self, bytes: usize) -> Read<()> {
        self.work.set(self.work.get().saturating_add(bytes));
        if self.work.get() <= MOST_WORK {
            return Ok(());
        }
        let limit = MOST_WORK >> 20;
        Err(self.error(format!("the patterns expand to more than {limit} MiB of C++")))
    }

    pub fn head(&self, dag: Dag<'m>) -> Read<Head<'m>> {
        let operator = dag.operator().as_def();
        if let Some(op) = operator.and_then(|record| self.model.op_of(record)) {
            return Ok(Head::Op(op));
        }
        match operator {
            Some(code) if code.is_a("NativeCodeCall") => Ok(Head::Native(NativeCode::new(code))),
            Some(word) if DIRECTIVES.contains(&word.name()) => Ok(Head::Directive(word.name())),
            _ => {
                let faulty_op = operator.filter(|record| record.is_a("Op"));
                let faults = faulty_op.and_then(|op| read::read(op, self.model.features).err());
                Err(faults.into_iter().flatten().next().unwrap_or_else(|| {
                    let name = dag.operator().as_written();
                    let message = format!("`{name}` is no op, `NativeCodeCall` or directive");
                    self.error_at(&name, message)
                }))
            }
        }
    }

    /// Refuses a placeholder that is neither one of `known` nor a position below `count`.
    pub fn placeholders(
        &self,
        code: &str,
        owner: &dyn Fn() -> String,
        known: &[&str],
        count: usize,
    ) -> Read<()> {
        self.spend(code.len())?;
        for name in placeholders(&without_text(code)) {
            let digits = name.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
            let (problem, hint) = match digits.parse::<usize>() {
                Ok(position) if position < count => continue,
                Ok(_) => (format!("is given {}", counted(count, "argument")), None),
                Err(_) if known.contains(&name) => continue,
                Err(_) => {
                    let known = format!("here it can use `${}`", known.join("`, `$"));
                    ("that means nothing here".to_owned(), Some(known))
                }
            };
            let message = format!("`{}` uses `${name}`, but {problem}", owner());
            return Err(self.error_at(&owner(), message).with_hints(hint));
        }
        Ok(())
    }

    /// Binds the name, if one is given and is not `$_`.
    pub fn bind(&mut self, written: Option<&'m str>, bound: Bound<'m>) -> Read<Option<Symbol<'m>>> {
        let Some(written) = written.filter(|name| !matches!(*name, "_" | "")) else {
            return Ok(None);
        };
        let (name, result) = split_suffix(written);
        if result.is_some() && !matches!(bound, Bound::Op(_) | Bound::Native(_)) {
            let message = format!("`${written}` picks a result, so it cannot name an argument");
            return Err(self.error_at(&format!("${written}"), message));
        }
        let index = self.bindings.len();
        let binding = *self.bindings.entry(name).or_insert(Binding { index, name, bound });
        let are_operands = matches!((binding.bound, bound), (Bound::Operand(_), Bound::Operand(_)));
        if binding.index != index && !are_operands {
            let hint = "only operands can share a name; compare others in a constraint";
            return Err(self.error(format!("`${name}` is bound twice")).with_hint(hint));
        }
        self.symbol(written, binding, result).map(Some)
    }

    pub fn lookup(&self, written: &str) -> Read<Symbol<'m>> {
        let (name, result) = split_suffix(written);
        let Some(&binding) = self.bindings.get(name) else {
            let known: Vec<_> = self.bindings.keys().map(|name| format!("${name}")).collect();
            let hint = did_you_mean(&format!("${name}"), known.iter().map(String::as_str));
            let general = "a name is bound in the source, or by an op or call that runs earlier";
            let error = self.error_at(&format!("${written}"), format!("`${name}` is not bound"));
            return Err(error.with_hints([hint.unwrap_or(general.into())]));
        };
        self.symbol(written, binding, result)
    }

    fn symbol(
        &self,
        written: &str,
        binding: Binding<'m>,
        result: Option<usize>,
    ) -> Read<Symbol<'m>> {
        let count = binding.bound.count();
        if result.is_some_and(|index| index >= count) {
            let (name, has) = (binding.name, counted(count, "result"));
            let message = format!("there is no `${written}`, as `${name}` has {has}");
            return Err(self.error_at(&format!("${written}"), message));
        }
        Ok(Symbol { binding, result })
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.record.error(message)
    }

    /// An error at `word`, if the def has it just once, and else at the def.
    pub fn error_at(&self, word: &str, message: impl Into<String>) -> Diagnostic {
        let is_written_here = self.record.defm_chain().is_empty();
        match only_place(&self.record.location(), word).filter(|_| is_written_here) {
            Some(place) => Diagnostic::error(message).at(place),
            None => self.error(message),
        }
    }

    /// The error for a directive that stands where it means nothing.
    pub fn misplaced(&self, directive: &str) -> Diagnostic {
        let place = match directive {
            "either" => "among the operands of an op in the source",
            "variadic" => "in the place of a variadic operand",
            "replaceWithValue" => "in a result",
            "location" => "once, after the arguments of an op or call in a result",
            _ => "once, after the arguments of an op in a result",
        };
        let error = self.error_at(directive, format!("`{directive}` cannot stand here"));
        error.with_hint(format!("it goes {place}"))
    }
}

/// How much of an op's own text the C++ may repeat at each use of the op.
fn repeated_text(op: &Op) -> usize {
    let of_argument = |argument: &Argument| {
        let fields = ["storageType", "interfaceType", "defaultValue", "constBuilderCall"];
        let texts = fields.map(|field| argument.constraint().record().text(field).len());
        op.name().len() + argument.name().len() + texts.iter().sum::<usize>()
    };
    op.cpp_namespace().len()
        + op.name().len()
        + op.arguments().iter().map(of_argument).sum::<usize>()
}

/// The directive that `value` is a dag of, if any.
pub(super) fn directive<'m>(value: Value<'m>) -> Option<(&'m str, Dag<'m>)> {
    let dag = value.as_dag()?;
    Some((dag.operator().as_def()?.name(), dag)).filter(|(name, _)| DIRECTIVES.contains(name))
}

/// `name__2` as `name` and 2.
pub(crate) fn split_suffix(written: &str) -> (&str, Option<usize>) {
    let split = written.rsplit_once("__").and_then(|(name, n)| Some((name, n.parse().ok()?)));
    split.map_or((written, None), |(name, index)| (name, Some(index)))
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// Dags have no spans, so this looks in the text, up to the first `;` that ends a line.
fn only_place(def: &Location, word: &str) -> Option<Location> {
    let text = def.text_onward();
    let ends_def = |line: &&str| line.split("//").next().unwrap_or("").trim_end().ends_with(';');
    let last = text.split_inclusive('\n').position(|line| ends_def(&line))?;
    let text = &text[..text.split_inclusive('\n').take(last + 1).map(str::len).sum()];
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut starts = text.match_indices(word).map(|(at, _)| at).filter(|&at| {
        !text[..at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part)
    });
    let start = starts.next().filter(|_| starts.next().is_none())?;
    Some(def.onward(start..start + word.len()))
}
