//! The first half of `matchAndRewrite`: it matches the source, and binds its names.

use std::fmt::Display;

use super::checks::{Checks, condition};
use super::term::{Term, fill, variable};
use crate::generate::cpp::text::INDENT;
use crate::generate::cpp::{Helpers, getter, if_then, literal};
use crate::generate::writer::Writer;
use crate::ods::pattern::{Bound, Condition, NativeCode, Node, NodeKind, Pattern, Yield};
use crate::ods::{Argument, Arity, Attribute, Constraint, Op, Part};

const RANGE: &str = "::mlir::OperandRange";

/// Ends by declaring `odsLoc`.
pub(super) fn write<'m>(
    w: &mut Writer,
    pattern: &Pattern<'m>,
    helpers: &Helpers,
    checks: &mut Checks<'m>,
) {
    let mut matcher = Matcher {
        helpers,
        checks,
        count: 0,
        is_bound: vec![false; pattern.bindings().len()],
        repeats: Vec::new(),
        located: vec!["op0".to_owned()],
        hoisted: None,
        orders: None,
    };
    let (root, class) = (pattern.root(), pattern.root().cpp_name());
    w.line(format_args!("[[maybe_unused]] auto castedOp0 = ::llvm::cast<{class}>(op0);"));
    if let Some(symbol) = pattern.source().symbol() {
        matcher.define(w, &class, &variable(symbol.binding), "castedOp0");
    }
    matcher.arguments(w, pattern.source(), root, "castedOp0");

    for (name, first, again) in &matcher.repeats {
        let problem = format!("the operands named `{name}` differ");
        fail_if(w, format_args!("!::llvm::equal({first}, {again})"), &problem);
    }
    pattern.conditions().iter().for_each(|condition| write_condition(w, condition, helpers));
    // As mlir-tblgen does, so that locations stay the same: an op that C++ matches takes its turn,
    // but does not count.
    let located = matcher.located.iter().take(count_ops(pattern.source()));
    let places: Vec<_> = located.map(|op| format!("{op}->getLoc()")).collect();
    let places = places.join(", ");
    w.line(format_args!("[[maybe_unused]] auto odsLoc = rewriter.getFusedLoc({{{places}}});"));
}

struct Matcher<'a, 'm> {
    helpers: &'a Helpers,
    checks: &'a mut Checks<'m>,
    count: usize,
    is_bound: Vec<bool>,
    /// Each name that is used again, with its variable and the one that must equal it.
    repeats: Vec<(&'m str, String, String)>,
    /// The matched ops, in the order that their locations are fused.
    located: Vec<String>,
    /// Inside an `either`, the declarations that must stand before the outermost one.
    hoisted: Option<Vec<String>>,
    /// The `EitherOrders` of the outermost `either`, if it has others inside.
    orders: Option<String>,
}

/// An operand, or some of its values.
#[derive(Clone)]
struct Operand<'a, 'm> {
    /// The variable of its op.
    owner: &'a str,
    label: String,
    range: String,
    arity: Arity,
    /// What its op's verifier has already tested.
    declared: Option<Constraint<'m>>,
}

impl<'m> Matcher<'_, 'm> {
    fn fresh(&mut self, stem: &str) -> String {
        self.count += 1;
        format!("ods{stem}{}", self.count)
    }

    fn name_of(&mut self, node: &Node, stem: &str) -> String {
        node.symbol().map_or_else(|| self.fresh(stem), |symbol| variable(symbol.binding))
    }

    /// Sets a variable that the rest of the method can see.
    fn define(&mut self, w: &mut Writer, ty: &str, name: &str, value: impl Display) {
        let Some(hoisted) = &mut self.hoisted else {
            return w.line(format_args!("[[maybe_unused]] {ty} {name} = {value};"));
        };
        let initial = if ty == RANGE { "op0->getOperands()" } else { "{}" };
        hoisted.push(format!("[[maybe_unused]] {ty} {name} = {initial};"));
        w.line(format_args!("{name} = {value};"));
    }

    fn arguments(&mut self, w: &mut Writer, node: &Node<'m>, op: &'m Op<'m>, owner: &str) {
        let operand = |part, index: usize| Operand {
            owner,
            label: format!("{} of `{}`", op.label(part), op.name()),
            range: format!("{owner}.getODSOperands({index})"),
            arity: op.operands()[index].arity(),
            declared: Some(*op.operands()[index].constraint()),
        };
        let mut slots = op.argument_parts();
        for child in node.children() {
            match (slots.next(), child.kind()) {
                (Some((part @ Part::Operand(index), _)), NodeKind::Either) => {
                    slots.next();
                    let second = operand(Part::Operand(index + 1), index + 1);
                    self.either(w, child, [operand(part, index), second]);
                }
                (Some((part @ Part::Operand(index), _)), _) => {
                    let defining = self.operand(w, child, &operand(part, index));
                    self.located.extend(defining);
                }
                (_, NodeKind::Capture(None)) if child.symbol().is_none() => {}
                (Some((_, Argument::Attribute(it))), _) => self.attribute(w, child, op, owner, it),
                (Some((part, Argument::Property(it))), _) => {
                    let name = self.name_of(child, "Property");
                    let value = format!("{owner}.getProperties().{}()", getter(it.name(), ""));
                    self.define(w, it.constraint().interface_type(), &name, value);
                    self.check(w, child, owner, &name, &op.label(part));
                }
                _ => {}
            }
        }
    }

    /// Returns the variable of the op that defines the operand, if that is matched.
    fn operand(&mut self, w: &mut Writer, node: &Node<'m>, at: &Operand<'_, 'm>) -> Option<String> {
        let Operand { owner, label, range, .. } = at;
        match node.kind() {
            NodeKind::Op(op) => return Some(self.nested_op(w, node, op, at)),
            NodeKind::Native(code) => return Some(self.native(w, node, code, at)),
            NodeKind::Capture(constraint) if constraint.is_none() || constraint == at.declared => {}
            NodeKind::Capture(_) if at.arity == Arity::Single => {
                self.check(w, node, owner, &format!("{range}.front().getType()"), label);
            }
            NodeKind::Capture(_) => {
                w.line(format_args!("for (::mlir::Value odsValue : {range})"));
                w.indented(|w| self.check(w, node, owner, "odsValue.getType()", label));
            }
            _ => {
                let count = node.children().len();
                let problem = format!("{label} does not have {count} values");
                fail_if(w, format_args!("{range}.size() != {count}"), &problem);
            }
        }
        if let Some(symbol) = node.symbol() {
            let mut name = variable(symbol.binding);
            if std::mem::replace(&mut self.is_bound[symbol.binding.index], true) {
                let first = std::mem::replace(&mut name, self.fresh("Same"));
                self.repeats.push((symbol.binding.name, first, name.clone()));
            }
            self.define(w, RANGE, &name, range);
        }
        for (index, child) in node.children().iter().enumerate() {
            let range = format!("{range}.slice({index}, 1)");
            let defining =
                self.operand(w, child, &Operand { range, arity: Arity::Single, ..at.clone() });
            self.located.extend(defining);
        }
        None
    }

    fn nested_op(
        &mut self,
        w: &mut Writer,
        node: &Node<'m>,
        op: &'m Op<'m>,
        at: &Operand,
    ) -> String {
        let (name, class, range) = (self.name_of(node, "Op"), op.cpp_name(), &at.range);
        self.define(w, &class, &name, format_args!("{range}.front().getDefiningOp<{class}>()"));
        fail_if(w, format_args!("!{name}"), &format!("{} is not from `{}`", at.label, op.name()));
        if let Some(index) = node.picked() {
            let test = format_args!(
                "!::llvm::is_contained({name}.getODSResults({index}), {range}.front())"
            );
            fail_if(w, test, &format!("{} is not result #{index}", at.label));
        }
        self.arguments(w, node, op, &name);
        name
    }

    fn native(
        &mut self,
        w: &mut Writer,
        node: &Node<'m>,
        code: NativeCode,
        at: &Operand,
    ) -> String {
        let op = self.fresh("Op");
        self.define(
            w,
            "::mlir::Operation *",
            &op,
            format_args!("{}.front().getDefiningOp()", at.range),
        );
        let mut names = Vec::new();
        for capture in node.children() {
            let name = self.name_of(capture, "Captured");
            let ty = match Bound::captured_by(capture.constraint()) {
                Some(Bound::Attribute(ty) | Bound::Property(ty)) => ty,
                _ => "::mlir::Value",
            };
            self.define(w, ty, &name, "{}");
            names.push(name);
        }
        let call = fill(code.expression(), &names, &[("_self", &op)]);
        let problem = format!("C++ does not match {}", at.label);
        fail_if(w, format_args!("!{op} || ::mlir::failed({call})"), &problem);
        for (capture, name) in node.children().iter().zip(names) {
            let is_value = matches!(Bound::captured_by(capture.constraint()), Some(Bound::Value));
            let subject = if is_value { name + ".getType()" } else { name };
            self.check(w, capture, &op, &subject, "what C++ captures");
        }
        op
    }

    fn attribute(
        &mut self,
        w: &mut Writer,
        node: &Node<'m>,
        op: &Op,
        owner: &str,
        declared: &Attribute,
    ) {
        let (name, kind) = (self.name_of(node, "Attribute"), declared.constraint());
        let (class, label) = (kind.storage_type(), format!("attribute `{}`", declared.name()));
        let value = if op.keeps_attributes_in_properties() {
            format!("{owner}.getProperties().{}()", getter(declared.name(), ""))
        } else {
            format!("{owner}->getAttrOfType<{class}>({})", literal(declared.name()))
        };
        self.define(w, class, &name, value);
        if let Some(default) = kind.default_value() {
            let built = fill(kind.builder_call().unwrap_or("$0"), &[fill(default, &[], &[])], &[]);
            if_then(w, format_args!("!{name}"), format_args!("{name} = {built};"));
        }
        // A constraint sees an absent attribute only if it asks for that, or does not look at all.
        let needs_value = |code: String| code.contains("$_self") && !code.contains("!$_self");
        let is_needed = match kind.is_optional() {
            true => node.constraint().map(condition).is_some_and(needs_value),
            false => kind.default_value().is_none(),
        };
        if is_needed {
            fail_if(w, format_args!("!{name}"), &format!("{label} is absent"));
        }
        self.check(w, node, owner, &name, &label);
    }

    fn check(&mut self, w: &mut Writer, leaf: &Node<'m>, op: &str, subject: &str, label: &str) {
        if let Some(constraint) = leaf.constraint() {
            let problem = format!("{label} fails: {}", constraint.summary());
            fail_if(w, format_args!("!{}", self.checks.call(constraint, op, subject)), &problem);
        }
    }

    fn either(&mut self, w: &mut Writer, node: &Node<'m>, operands: [Operand<'_, 'm>; 2]) {
        if self.hoisted.is_some() {
            return self.both_orders(w, node, operands);
        }
        self.orders = node.children().iter().any(has_either).then(|| self.fresh("Orders"));
        let orders =
            self.orders.iter().map(|name| format!("{}::EitherOrders {name};", self.helpers));
        self.hoisted = Some(orders.collect());
        // Outside `either`s all code is two levels deep: in a method of a struct.
        let mut inner = Writer::new(INDENT);
        inner.indented(|w| w.indented(|w| self.both_orders(w, node, operands)));
        self.hoisted.take().into_iter().flatten().for_each(|declaration| w.line(declaration));
        w.append(inner.into_pieces());
    }

    fn both_orders(&mut self, w: &mut Writer, node: &Node<'m>, operands: [Operand<'_, 'm>; 2]) {
        let arms = self.fresh("Either");
        let number = self.count;
        let sides = ["First", "Second"].map(|side| format!("ods{side}{number}"));
        let parameters = sides.each_ref().map(|side| format!("[[maybe_unused]] {RANGE} {side}"));
        let open =
            format!("auto {arms} = [&]({}) -> ::llvm::LogicalResult {{", parameters.join(", "));
        w.block(open, "};", |w| {
            let mut defining = Vec::new();
            for ((arm, at), range) in node.children().iter().zip(&operands).zip(sides) {
                defining.extend(self.operand(
                    w,
                    arm,
                    &Operand { range, declared: None, ..at.clone() },
                ));
            }
            self.located.extend(defining);
            w.line("return ::mlir::success();");
        });
        let [Operand { owner, range: a, .. }, Operand { range: b, .. }] = operands;
        let fails = match &self.orders {
            Some(orders) => format!("!{orders}.match({owner}, {number}, {a}, {b}, {arms})"),
            None => format!("{arms}({a}, {b}).failed() && {arms}({b}, {a}).failed()"),
        };
        fail_if(w, fails, "neither order matches");
    }
}

fn count_ops(node: &Node) -> usize {
    let own = usize::from(matches!(node.kind(), NodeKind::Op(_)));
    own + node.children().iter().map(count_ops).sum::<usize>()
}

fn has_either(node: &Node) -> bool {
    matches!(node.kind(), NodeKind::Either) || node.children().iter().any(has_either)
}

fn write_condition(w: &mut Writer, entry: &Condition, helpers: &Helpers) {
    let code = condition(entry.constraint);
    let problem = format!("a constraint fails: {}", entry.constraint.summary());
    let terms = entry.arguments.iter().map(|&symbol| Term::of_symbol(symbol, helpers));
    if !entry.is_on_type() {
        let arguments: Vec<_> = terms.map(|term| term.text).collect();
        let subject = entry.subject.map(|symbol| Term::of_symbol(symbol, helpers).text);
        let named = subject.as_deref().map(|subject| ("_self", subject));
        return fail_if(
            w,
            format_args!("!({})", fill(&code, &arguments, named.as_slice())),
            &problem,
        );
    }
    let test = |w: &mut Writer, value: &str| {
        let ty = format!("{value}.getType()");
        fail_if(w, format_args!("!({})", fill(&code, &[], &[("_self", &ty)])), &problem);
    };
    for term in terms {
        if term.ranges.is_empty() || term.yields == Yield::Values(Arity::Single) {
            test(w, &term.text);
            continue;
        }
        for range in &term.ranges {
            w.line(format_args!("for ([[maybe_unused]] ::mlir::Value odsValue : {range})"));
            w.indented(|w| test(w, "odsValue"));
        }
    }
}

pub(super) fn fail_if(w: &mut Writer, test: impl Display, problem: &str) {
    if_then(
        w,
        test,
        format_args!("return rewriter.notifyMatchFailure(op0, {});", literal(problem)),
    );
}
