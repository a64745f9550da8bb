//! Checks that the arguments and result types in a pattern fit the ops that they are given to.

use std::fmt;

use super::defaults::Side;
use super::reader::{Read, Reader, counted};
use super::source::Slot;
use super::{BuildCall, Node, NodeKind, Yield};
use crate::diagnostic::{Cause, Diagnostic};
use crate::ods::builders::parameters::has_variadic_region;
use crate::ods::{Argument, Arity, Op, Part};
use crate::records::{Dag, DagArg};

/// No attribute belongs to two of these classes.
const DISJOINT_CLASSES: &[&str] = &[
    "::mlir::ArrayAttr",
    "::mlir::DenseI32ArrayAttr",
    "::mlir::DenseI64ArrayAttr",
    "::mlir::DictionaryAttr",
    "::mlir::FloatAttr",
    "::mlir::IntegerAttr",
    "::mlir::StringAttr",
    "::mlir::TypeAttr",
    "::mlir::UnitAttr",
];

impl<'m> Reader<'_, 'm> {
    pub fn require_count(
        &self,
        dag: Dag<'m>,
        op: &'m Op<'m>,
        given: &[DagArg<'m>],
        side: Side,
    ) -> Read<()> {
        let wanted = op.arguments().len();
        if given.len() == wanted {
            return Ok(());
        }
        let (name, takes) = (op.record().name(), counted(wanted, "argument"));
        let mut message = format!("`{}` takes {takes}, but is given {}", op.name(), given.len());
        let left_out = self.left_out(op, given, side);
        if given.len() < wanted {
            let parts = Vec::from_iter(op.argument_parts().map(|(part, _)| part));
            let missing: Vec<_> = match &left_out {
                Some((positions, _)) => positions.iter().map(|&at| op.label(parts[at])).collect(),
                None => missing(op, given).map(|part| op.label(part)).collect(),
            };
            message += &format!(": it lacks {}", missing.join(" and "));
        }
        let names: Vec<_> = op.arguments().iter().map(|it| format!("${}", it.name())).collect();
        let hint = (wanted > 0).then(|| format!("it takes, in this order: {}", names.join(", ")));
        let mut error = self.error_at(name, message).with_hints(hint);
        if given.len() > wanted {
            error = error.with_cause(Cause::Excess);
        } else if let Some((positions, is_only)) = left_out
            && let Some(operator) = self.written_operator(dag, op)
        {
            // A variable may stand for other ops too.
            let is_sure = is_only && operator.text() == name;
            let hint = self.passing_defaults((dag, &operator), op, &positions, side);
            error = error.with_hints(hint.map(|it| if is_sure { it } else { it.risky() }));
            if error.location() != Some(&operator) {
                error = error.with_step("the arguments are given here", operator);
            }
        }
        Err(error.with_step(format!("`{name}` is defined here"), op.record().location()))
    }

    pub fn require_values(&self, node: &Node, taker: impl Fn() -> String) -> Read<()> {
        match node.yields() {
            Yield::Attribute(_) | Yield::Property | Yield::Pack(0) => {
                Err(self.misfit(node, &taker(), "a value"))
            }
            _ => Ok(()),
        }
    }

    pub fn require_replacement(&self, root: &Op, node: &Node) -> Read<()> {
        let Some(index) = node.replaces().filter(|range| range.len() == 1).map(|it| it.start)
        else {
            return Ok(());
        };
        let taker = || format!("{} of `{}`", root.label(Part::Result(index)), root.name());
        match node.yields() {
            Yield::Pack(2..) if !root.results()[index].arity().is_variadic() => {
                Err(self.misfit(node, &taker(), "one value"))
            }
            _ => self.require_values(node, taker),
        }
    }

    /// Whether a builder takes the node's arguments, as far as the `.td` files tell.
    pub fn require_buildable(&self, op: &'m Op<'m>, node: &Node) -> Read<()> {
        let call = node.build_call(op);
        for (slot, child) in Slot::all(op).zip(node.children()) {
            self.require_argument(slot, child, call)?;
        }
        if let Some(types) = node.return_types() {
            self.require_types(op, node, types)?;
        }
        let Some((problem, hint)) = missing_builder(op, call) else { return Ok(()) };
        let message = format!("`{}` cannot be built here, as {problem}", op.name());
        Err(self.error_at(op.record().name(), message).with_hint(hint))
    }

    fn require_argument(&self, slot: Slot, node: &Node, call: BuildCall) -> Read<()> {
        // A custom builder may take anything in the place of an attribute or a property.
        let is_custom = call == BuildCall::Separate && has_custom_builder(slot.op);
        let wanted = match (slot.argument, node.yields()) {
            (
                Argument::Operand(operand),
                Yield::Values(Arity::Variadic | Arity::VariadicOfVariadic) | Yield::Pack(2..),
            ) if !operand.arity().is_variadic() => "one value",
            (Argument::Operand(_), _) => return self.require_values(node, || slot.label()),
            (_, Yield::Unknown) | (Argument::Property(_), Yield::Property) => return Ok(()),
            _ if is_custom => return Ok(()),
            (Argument::Attribute(attribute), Yield::Attribute(given)) => {
                let class = attribute.constraint().storage_type();
                if class == given || ![class, given].iter().all(|it| DISJOINT_CLASSES.contains(it))
                {
                    return Ok(());
                }
                &format!("a `{class}`")
            }
            (Argument::Attribute(attribute), Yield::Property)
                if call == BuildCall::Separate
                    && attribute.constraint().plain_value().is_some() =>
            {
                return Ok(());
            }
            (Argument::Attribute(_), _) => "an attribute",
            (Argument::Property(property), given) => {
                let ty = property.constraint().interface_type();
                if converts(given, ty) {
                    return Ok(());
                }
                &format!("a plain `{ty}`")
            }
        };
        Err(self.misfit(node, &slot.label(), wanted))
    }

    fn require_types(&self, op: &Op, node: &Node, types: &[Node]) -> Read<()> {
        if node.replaces().is_some() {
            let message = format!("`{}` replaces the root, so it takes no `returnType`", op.name());
            return Err(self.error_at("returnType", message));
        }
        let is_one = |it: &&Node| it.yields() == Yield::Values(Arity::Single);
        let (wanted, known) = (op.results().len(), types.iter().filter(is_one).count());
        let is_fixed = op.results().iter().all(|result| !result.arity().is_variable());
        if is_fixed && (types.len() > wanted || known == types.len() && known < wanted) {
            let (has, given) = (counted(wanted, "result"), counted(types.len(), "type"));
            let message = format!("`{}` has {has}, but `returnType` gives {given}", op.name());
            return Err(self.error_at("returnType", message));
        }
        Ok(())
    }

    fn misfit(&self, node: &Node, taker: &str, wanted: &str) -> Diagnostic {
        let (word, shown) = match (node.kind(), node.symbol()) {
            (NodeKind::Op(op), _) => (true, op.record().name().to_owned()),
            (NodeKind::Native(code), _) => (true, code.record().as_written()),
            (NodeKind::Constant(constant), _) => (true, constant.as_written()),
            (_, Some(symbol)) => (false, format!("${}", symbol.binding.name)),
            _ => (true, "variadic".to_owned()),
        };
        let message = format!("{taker} needs {wanted}, but `{shown}` is {}", node.yields());
        let hint = match node.yields() {
            Yield::Pack(2..) => "pick one with `$name__N`",
            _ => "a `NativeCodeCall` can convert it",
        };
        let error = if word { self.error_at(&shown, message) } else { self.error(message) };
        error.with_hint(hint)
    }
}

/// The arguments that were most likely left out. One is taken to be given if the next name or
/// dag could be it, and is not the name of a later argument.
fn missing<'a>(op: &'a Op, given: &'a [DagArg]) -> impl Iterator<Item = Part> {
    let positions: rustc_hash::FxHashMap<_, _> =
        op.arguments().iter().enumerate().map(|(index, it)| (it.name(), index)).collect();
    let mut spare = op.arguments().len() - given.len();
    let mut given = given.iter().peekable();
    op.argument_parts().enumerate().filter_map(move |(index, (part, argument))| {
        let is_operand = matches!(argument, Argument::Operand(_));
        let is_for_later = |next: &DagArg| {
            let head = next.value.as_dag().map_or(next.value, |dag| dag.operator()).as_def();
            let other_kind = if is_operand { "AttrConstraint" } else { "Op" };
            next.name.and_then(|name| positions.get(name)).is_some_and(|&at| at > index)
                || head.is_some_and(|head| head.is_a(other_kind))
        };
        if given.next_if(|next| spare == 0 || !is_for_later(next)).is_some() {
            return None;
        }
        spare -= 1;
        Some(part)
    })
}

/// Whether C++ may turn this into a property's `ty` unasked.
fn converts(given: Yield, ty: &str) -> bool {
    let Yield::Attribute(class) = given else { return false };
    ty.ends_with("Attr")
        || ty.ends_with("Attribute")
        || class.ends_with("StringAttr") && ty.ends_with("StringRef")
        || class.ends_with("ArrayAttr") && ty.contains("ArrayRef<")
}

fn has_custom_builder(op: &Op) -> bool {
    !op.builders().is_empty() || declares_builder(op)
}

fn declares_builder(op: &Op) -> bool {
    op.extra_declarations().any(|code| code.contains("build") || code.contains("create"))
}

/// Why no builder takes the call, and what to do.
fn missing_builder(op: &Op, call: BuildCall) -> Option<(&'static str, &'static str)> {
    let is_collective = |ty: &str| ty.contains("Properties") || ty.contains("NamedAttribute");
    let mut parameters = op.builders().iter().flat_map(|builder| builder.parameters());
    let may_have_its_own = match call {
        BuildCall::Separate => has_custom_builder(op),
        _ => declares_builder(op) || parameters.any(|it| is_collective(it.cpp_type)),
    };
    let by_hand = "build it in a `NativeCodeCall`";
    let is_untyped = call == BuildCall::Separate && !op.results().is_empty();
    if may_have_its_own {
        None
    } else if op.skips_default_builders() {
        Some(("it skips the default builders", by_hand))
    } else if has_variadic_region(op) {
        Some(("the number of its regions is not known", by_hand))
    } else if !op.successors().is_empty() && call == BuildCall::Separate {
        Some(("it has successors", by_hand))
    } else if call == BuildCall::Separate && !op.group_size_attributes().is_empty() {
        Some(("it has a `VariadicOfVariadic`", "add `(returnType ...)` to its arguments"))
    } else if is_untyped && !op.inference().has_interface() {
        let hint = "add `(returnType ...)` to its arguments, or give the op type inference";
        Some(("nothing gives its result types", hint))
    } else {
        None
    }
}

impl fmt::Display for Yield<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Yield::Values(Arity::Single) => f.write_str("a value"),
            Yield::Values(Arity::Optional) => f.write_str("an optional value"),
            Yield::Values(_) => f.write_str("a range of values"),
            Yield::Pack(0) => f.write_str("an op without results"),
            Yield::Pack(count) => write!(f, "{count} results"),
            Yield::Attribute("") => f.write_str("an attribute"),
            Yield::Attribute(class) => write!(f, "an attribute (`{class}`)"),
            Yield::Property => f.write_str("a property"),
            Yield::Unknown => f.write_str("C++"),
        }
    }
}
