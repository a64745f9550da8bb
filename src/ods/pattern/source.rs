//! Reading the source of a pattern.

use super::defaults::Side;
use super::reader::{Head, Read, Reader, directive};
use super::{Bound, NativeCode, Node, NodeKind};
use crate::diagnostic::Diagnostic;
use crate::ods::constraint::predicate::placeholders;
use crate::ods::{Argument, Arity, Constraint, Op, Part};
use crate::records::{Dag, DagArg};

/// An argument of an op.
#[derive(Clone, Copy)]
pub(super) struct Slot<'m> {
    pub op: &'m Op<'m>,
    pub part: Part,
    pub argument: &'m Argument<'m>,
}

impl<'m> Slot<'m> {
    pub fn all(op: &'m Op<'m>) -> impl Iterator<Item = Self> {
        op.argument_parts().map(move |(part, argument)| Slot { op, part, argument })
    }

    /// Such as ``operand `lhs` of `shop.mix` ``.
    pub fn label(self) -> String {
        format!("{} of `{}`", self.op.label(self.part), self.op.name())
    }

    fn bound(self) -> Bound<'m> {
        match self.argument {
            Argument::Operand(operand) => Bound::Operand(operand.arity()),
            Argument::Attribute(it) => Bound::Attribute(it.constraint().storage_type()),
            Argument::Property(it) => Bound::Property(it.constraint().interface_type()),
        }
    }
}

impl<'m> Reader<'_, 'm> {
    pub fn source(&mut self, dag: Dag<'m>) -> Read<(&'m Op<'m>, Node<'m>)> {
        self.inside(dag, |reader, head| match head {
            Head::Op(op) => Ok((op, reader.matched_op(dag, op)?)),
            _ => Err(reader.error("the source of a pattern must start with an op")),
        })
    }

    fn matched_op(&mut self, dag: Dag<'m>, op: &'m Op<'m>) -> Read<Node<'m>> {
        self.matched_ops += 1;
        let mut given = Vec::new();
        for argument in dag.args() {
            match directive(argument.value) {
                Some(("either", pair)) if pair.args().len() == 2 => given.extend(pair.args()),
                Some(("either", _)) => {
                    return Err(self.error_at("either", "`either` takes two operands"));
                }
                Some((name, _)) if name != "variadic" => return Err(self.misplaced(name)),
                _ => given.push(argument),
            }
        }
        self.require_count(dag, op, &given, Side::Source)?;

        let symbol = self.bind(dag.operator_name(), Bound::Op(op))?;
        let slots: Vec<_> = Slot::all(op).collect();
        let (mut children, mut next) = (Vec::new(), 0);
        for argument in dag.args() {
            if let Some(("either", pair)) = directive(argument.value) {
                children.push(self.either(pair, [slots[next], slots[next + 1]])?);
                next += 2;
            } else {
                children.push(self.matcher(argument, slots[next], slots[next].bound())?);
                next += 1;
            }
        }
        Ok(Node::new(NodeKind::Op(op), symbol, children))
    }

    fn either(&mut self, pair: Dag<'m>, slots: [Slot<'m>; 2]) -> Read<Node<'m>> {
        let is_bare = pair.args().all(|arm| arm.value.is_unset());
        match slots.map(Slot::bound) {
            [Bound::Operand(one), Bound::Operand(other)] if one == other || is_bare => {}
            _ => {
                let (first, second) = (slots[0].op.label(slots[0].part), slots[1].label());
                let error =
                    self.error_at("either", format!("`either` cannot swap {first} and {second}"));
                return Err(error.with_hint("it takes two neighbouring operands of the same arity"));
            }
        }
        let arms = self.inside(pair, |reader, _| {
            pair.args().zip(slots).map(|(arm, at)| reader.matcher(arm, at, at.bound())).collect()
        })?;
        Ok(Node::new(NodeKind::Either, None, arms))
    }

    /// What `slot` must be, or one of its values. `bound` tells which.
    fn matcher(&mut self, given: DagArg<'m>, slot: Slot<'m>, bound: Bound<'m>) -> Read<Node<'m>> {
        let Some(dag) = given.value.as_dag() else {
            let wanted = if let Bound::Operand(_) = bound { "type" } else { slot.argument.kind() };
            let constraint = self.constraint(given)?;
            if constraint.is_some_and(|constraint| constraint.subject() != Some(wanted)) {
                let name = given.value.as_written();
                let message = format!("{} needs a {wanted} constraint, not `{name}`", slot.label());
                return Err(self.error_at(&name, message.replace(" a attribute", " an attribute")));
            }
            let symbol = self.bind(given.name, bound)?;
            return Ok(Node::new(NodeKind::Capture(constraint), symbol, Vec::new()));
        };
        self.inside(dag, |reader, head| match (head, bound) {
            (Head::Op(op), Bound::Operand(Arity::Single)) if !op.results().is_empty() => {
                reader.matched_op(dag, op)
            }
            (Head::Native(code), Bound::Operand(Arity::Single)) => reader.native_matcher(dag, code),
            (Head::Directive("variadic"), Bound::Operand(arity)) if arity.is_variadic() => {
                let symbol = reader.bind(dag.operator_name(), bound)?;
                let each =
                    dag.args().map(|it| reader.matcher(it, slot, Bound::Operand(Arity::Single)));
                Ok(Node::new(NodeKind::Variadic, symbol, each.collect::<Read<_>>()?))
            }
            (Head::Directive(name), _) => Err(reader.misplaced(name)),
            _ => Err(reader.cannot_match(dag, slot, bound)),
        })
    }

    fn cannot_match(&self, dag: Dag, slot: Slot, bound: Bound) -> Diagnostic {
        let name = dag.operator().as_written();
        let hint = match bound {
            Bound::Operand(Arity::Single) => "that op has no results".to_owned(),
            Bound::Operand(Arity::Optional) => {
                "it is optional; name it, and add a constraint".into()
            }
            Bound::Operand(_) => format!("it is variadic; write `(variadic ({name} ...))`"),
            _ => "only an operand comes from an op".to_owned(),
        };
        self.error_at(&name, format!("`{name}` cannot match {}", slot.label())).with_hint(hint)
    }

    fn native_matcher(&mut self, dag: Dag<'m>, code: NativeCode<'m>) -> Read<Node<'m>> {
        let name = || code.record().as_written();
        let error = |reader: &Self, problem: &str, hint: &str| {
            Err(reader.error_at(&name(), format!("`{}` {problem}", name())).with_hint(hint))
        };
        if dag.operator_name().is_some() {
            return error(
                self,
                "cannot be named in the source",
                "name its arguments, and set them",
            );
        } else if !placeholders(code.expression()).any(|it| it == "_self") {
            return error(self, "does not use `$_self`", "that is the op that defines the operand");
        } else if dag.args().any(|argument| argument.value.as_dag().is_some()) {
            return error(
                self,
                "cannot take a dag in the source",
                "its arguments are what it sets",
            );
        }
        self.placeholders(code.expression(), &name, &["_self", "_builder"], dag.args().len())?;
        let captures = dag.args().map(|argument| {
            let constraint = self.constraint(argument)?;
            let bound = Bound::captured_by(constraint).ok_or_else(|| {
                let given = argument.value.as_written();
                let message = format!("`{given}` does not say what `{}` captures", name());
                let hint = "give a type constraint, an attribute constraint or a property";
                self.error_at(&given, message).with_hint(hint)
            })?;
            let symbol = self.bind(argument.name, bound)?;
            Ok(Node::new(NodeKind::Capture(constraint), symbol, Vec::new()))
        });
        Ok(Node::new(NodeKind::Native(code), None, captures.collect::<Read<_>>()?))
    }

    /// The constraint of a leaf.
    fn constraint(&self, leaf: DagArg<'m>) -> Read<Option<Constraint<'m>>> {
        if leaf.value.is_unset() {
            return Ok(None);
        }
        let name = || leaf.value.as_written();
        let Some(record) = leaf.value.as_def().filter(|it| it.is_a("Constraint")) else {
            let is_op = leaf.value.as_def().is_some_and(|it| it.is_a("Op"));
            let hint = is_op.then(|| format!("to match the op, write `({} ...)`", name()));
            let message = format!("{} is no constraint", leaf.value.brief());
            return Err(self.error_at(&name(), message).with_hints(hint));
        };
        let constraint = Constraint::new(record);
        let code = constraint.condition()?.unwrap_or_default();
        self.placeholders(&code, &name, &["_self", "_builder", "_op"], 0)?;
        Ok(Some(constraint))
    }
}
