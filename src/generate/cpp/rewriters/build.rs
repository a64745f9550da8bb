//! The second half of `matchAndRewrite`: it builds the results, and replaces the root.

use super::misfits::{self, Misfit};
use super::term::{Term, fill, variable};
use crate::generate::cpp::{Helpers, getter, if_then, literal, setter};
use crate::generate::writer::Writer;
use crate::ods::check::validity::identifier::is_identifier;
use crate::ods::pattern::{
    Bound, BuildCall, NativeCode, Node, NodeKind, Pattern, Place, Symbol, Yield,
};
use crate::ods::{Argument, Arity, Op, Part};

const DEFAULT_PLACE: (&str, &str) = ("_loc", "odsLoc");

pub(super) fn write(w: &mut Writer, pattern: &Pattern, helpers: &Helpers) {
    misfits::refuse_matched(w, pattern, helpers);
    let mut builder = Builder { w, helpers, count: 0, has_built: false };
    let has_results = !pattern.root().results().is_empty();
    let list = has_results.then(|| builder.list("ValueList", "Replacements"));
    for result in pattern.results() {
        let term = builder.term(result);
        builder.has_built = true;
        if let Some(list) = list.as_ref().filter(|_| result.replaces().is_some()) {
            builder.add(list, &term, Arity::Variadic, None);
        }
    }
    pattern.supplemental().iter().for_each(|node| drop(builder.term(node)));
    match list {
        Some(list) => w.line(format_args!("rewriter.replaceOp(op0, {list});")),
        None => w.line("rewriter.eraseOp(op0);"),
    }
}

struct Builder<'a> {
    w: &'a mut Writer,
    helpers: &'a Helpers,
    count: usize,
    /// Whether the rule may have made an op, so that it can no longer decline.
    has_built: bool,
}

impl Builder<'_> {
    fn fresh(&mut self, stem: &str) -> String {
        self.count += 1;
        format!("ods{stem}{}", self.count)
    }

    fn list(&mut self, ty: &str, stem: &str) -> String {
        let name = self.fresh(stem);
        self.w.line(format_args!("{}::{ty} {name};", self.helpers));
        name
    }

    /// Runs what the node needs, and returns what it stands for.
    fn term<'m>(&mut self, node: &Node<'m>) -> Term<'m> {
        let text = match (node.kind(), node.symbol()) {
            (NodeKind::Op(op), _) => {
                let (call, setters) = self.create(node, op);
                let name = self.keep(node, &call);
                self.has_built = true;
                setters
                    .iter()
                    .for_each(|it| self.w.line(format_args!("{name}.getProperties().{it};")));
                return Term::new(Bound::Op(op), name, node.picked(), self.helpers);
            }
            (NodeKind::Native(code), _) => return self.call(node, code),
            (NodeKind::Transform(code), Some(symbol)) => {
                let subject = Term::of_symbol(symbol, self.helpers).text;
                fill(code.expression(), &[], &[("_self", &subject), DEFAULT_PLACE])
            }
            (NodeKind::Constant(constant), _) => {
                let (value, builder_call) = Node::constant(constant);
                fill(builder_call.unwrap_or("$0"), &[fill(&value, &[], &[])], &[])
            }
            (NodeKind::Code(code), _) => fill(code, &[], &[DEFAULT_PLACE]),
            (NodeKind::Use, Some(symbol)) => return Term::of_symbol(symbol, self.helpers),
            _ => {
                let (terms, list) = (self.terms(node.children()), self.list("ValueList", "Values"));
                terms.iter().for_each(|term| self.add(&list, term, Arity::Variadic, None));
                return Term { yields: node.yields(), text: list.clone(), ranges: vec![list] };
            }
        };
        Term::plain(node.yields(), text)
    }

    fn terms<'m>(&mut self, nodes: &[Node<'m>]) -> Vec<Term<'m>> {
        nodes.iter().map(|node| self.term(node)).collect()
    }

    /// Holds what `value` gives in the node's variable, and returns that.
    fn keep(&mut self, node: &Node, value: &str) -> String {
        let name = node.symbol().map_or_else(|| self.fresh("New"), |it| variable(it.binding));
        self.w.line(format_args!("[[maybe_unused]] auto {name} = {value};"));
        name
    }

    fn call<'m>(&mut self, node: &Node<'m>, code: NativeCode<'m>) -> Term<'m> {
        let arguments: Vec<_> = self.terms(node.children()).into_iter().map(|it| it.text).collect();
        let call = fill(code.expression(), &arguments, &[("_loc", &self.place(node.location()))]);
        if code.returns() > 0 {
            let name = self.keep(node, &call);
            return Term::new(Bound::Native(code), name, node.picked(), self.helpers);
        }
        self.w.line(format_args!("{call};"));
        Term::plain(Yield::Pack(0), String::new())
    }

    /// The call that builds the op, and the setters of the properties that it cannot be given.
    fn create(&mut self, node: &Node, op: &Op) -> (String, Vec<String>) {
        let (mut terms, facts, builder) = (Vec::new(), op.features.ops, node.build_call(op));
        for (argument, child) in op.arguments().iter().zip(node.children()) {
            terms.push(self.term(child));
            // C++ that gives an operand has most likely made its op.
            self.has_built |=
                matches!(argument, Argument::Operand(_)) && !matches!(child.kind(), NodeKind::Use);
        }
        for misfit in Misfit::all(node, op).filter(|it| !it.is_matched) {
            let (name, term) = (self.fresh("Computed"), &mut terms[misfit.position]);
            self.w.line(format_args!("::mlir::Attribute {name} = {};", term.text));
            misfit.write_test(self.w, &name, self.helpers, !self.has_built);
            term.text = name;
        }
        let takes_properties = match builder {
            BuildCall::Separate => facts.builders_take_properties,
            BuildCall::Collective { .. } => facts.builders_take_whole_properties,
        };
        let setters = op
            .arguments()
            .iter()
            .zip(&terms)
            .filter(|(argument, _)| !takes_properties && matches!(argument, Argument::Property(_)))
            .map(|(argument, term)| format!("{}({})", setter(argument.name(), ""), term.text))
            .collect();
        let arguments = match builder {
            BuildCall::Separate => self.separate_arguments(op, terms),
            BuildCall::Collective { takes_types } => {
                let properties = self.properties(op, &terms);
                let types = takes_types.then(|| self.types(node, op, properties.as_deref()));
                let operands = self.operands(op, &terms, properties.as_deref());
                let attributes = self.attributes(op, &terms, properties.as_deref());
                let properties = properties.filter(|_| takes_properties);
                [types, Some(operands), properties, attributes].into_iter().flatten().collect()
            }
        };
        let arguments: String = arguments.iter().flat_map(|argument| [", ", argument]).collect();
        let (class, place) = (op.cpp_name(), self.place(node.location()));
        let call = match facts.create_methods {
            true => format!("{class}::create(rewriter, {place}{arguments})"),
            false => format!("rewriter.create<{class}>({place}{arguments})"),
        };
        (call, setters)
    }

    fn separate_arguments(&mut self, op: &Op, terms: Vec<Term>) -> Vec<String> {
        let is_taken = |(argument, _): &(&Argument, Term)| {
            op.features.ops.builders_take_properties || !matches!(argument, Argument::Property(_))
        };
        let arguments = op.arguments().iter().zip(terms).filter(is_taken).map(
            |(argument, term)| match argument {
                Argument::Operand(operand) if operand.arity().is_variadic() => {
                    let list = self.list("ValueList", "Values");
                    self.add(&list, &term, operand.arity(), None);
                    list
                }
                // An op or a `TypedValue` could choose another overload than a `Value` does.
                Argument::Operand(_) if term.yields == Yield::Unknown => {
                    let name = self.fresh("Operand");
                    self.w.line(format_args!("::mlir::Value {name} = {};", term.text));
                    name
                }
                Argument::Operand(_) => format!("::mlir::Value({})", term.text),
                _ => term.text,
            },
        );
        arguments.collect()
    }

    fn operands(&mut self, op: &Op, terms: &[Term], properties: Option<&str>) -> String {
        let given = op.argument_parts().zip(terms).filter_map(|((part, _), term)| match part {
            Part::Operand(index) => Some((index, term)),
            _ => None,
        });
        let sizes = properties.zip(op.operand_sizes());
        if sizes.is_none() && op.operands().iter().all(|it| it.arity() == Arity::Single) {
            let values: Vec<_> = given.map(|(_, term)| term.text.as_str()).collect();
            return format!("::llvm::ArrayRef<::mlir::Value>{{{}}}", values.join(", "));
        }
        let list = self.list("ValueList", "Values");
        for (index, term) in given {
            let size = sizes.map(|(properties, sizes)| format!("{properties}.{sizes}[{index}]"));
            self.add(&list, term, op.operands()[index].arity(), size);
        }
        list
    }

    /// Adds the values of `term` to `list`, and their number to `size`.
    fn add(&mut self, list: &str, term: &Term, arity: Arity, size: Option<String>) {
        let (function, values) = match (arity, term.yields) {
            (_, Yield::Pack(0)) => return,
            (Arity::Optional, _) => ("addIfPresent", std::slice::from_ref(&term.text)),
            (Arity::Single, _) => ("addValue", std::slice::from_ref(&term.text)),
            _ if !term.ranges.is_empty() => ("addValues", &term.ranges[..]),
            _ => ("addReturned", std::slice::from_ref(&term.text)),
        };
        values.iter().for_each(|value| self.count_into(size.as_deref(), function, list, value));
    }

    fn count_into(&mut self, size: Option<&str>, function: &str, list: &str, added: &str) {
        let size = size.map_or(String::new(), |size| format!("{size} += "));
        self.w.line(format_args!("{size}{}::{function}({list}, {added});", self.helpers));
    }

    /// Those of `returnType`, or else of the root's results that the op replaces.
    fn types(&mut self, node: &Node, op: &Op, properties: Option<&str>) -> String {
        let mut groups: Vec<Vec<String>> = Vec::new();
        for given in node.return_types().unwrap_or_default() {
            let Term { text, ranges, .. } = self.term(given);
            groups.push(match given.kind() {
                NodeKind::Code(_) | NodeKind::Native(_) => vec![text],
                _ if ranges.is_empty() => vec![format!("{text}.getType()")],
                _ => ranges.iter().map(|range| format!("::mlir::TypeRange({range})")).collect(),
            });
        }
        let replaced = node.replaces().unwrap_or_default();
        groups.extend(
            replaced.map(|i| vec![format!("::mlir::TypeRange(castedOp0.getODSResults({i}))")]),
        );

        let list = self.list("TypeList", "Types");
        let sizes =
            properties.zip(op.result_sizes()).filter(|_| groups.len() == op.results().len());
        for (index, group) in groups.iter().enumerate() {
            let size = sizes.map(|(properties, sizes)| format!("{properties}.{sizes}[{index}]"));
            group
                .iter()
                .for_each(|types| self.count_into(size.as_deref(), "addResultTypes", &list, types));
        }
        list
    }

    /// Where no builder takes them, they only gather the sizes of groups.
    fn properties(&mut self, op: &Op, terms: &[Term]) -> Option<String> {
        let is_passed = op.features.ops.builders_take_whole_properties;
        if op.uses_dictionary() || !is_passed && op.operand_sizes().or(op.result_sizes()).is_none()
        {
            return None;
        } else if !op.has_properties() {
            return Some(format!("{}::Properties()", op.cpp_name()));
        }
        let name = self.fresh("Properties");
        self.w.line(format_args!("{}::Properties {name} = {{}};", op.cpp_name()));
        for (argument, Term { yields, text, .. }) in
            op.arguments().iter().zip(terms).filter(|_| is_passed)
        {
            let (get, set) = (getter(argument.name(), ""), setter(argument.name(), ""));
            let value = match argument {
                Argument::Operand(_) => continue,
                Argument::Attribute(_) if !op.keeps_attributes_in_properties() => continue,
                // A variable has its attribute's class, but a constant's builder may return a wider one.
                Argument::Attribute(it)
                    if *yields != Yield::Attribute(it.constraint().storage_type())
                        || !is_identifier(text) =>
                {
                    &format!("::llvm::dyn_cast_if_present<decltype({name}.{get}())>({text})")
                }
                _ => text,
            };
            self.w.line(format_args!("{name}.{set}({value});"));
        }
        Some(name)
    }

    /// The list of the attributes that are not passed in `properties`.
    fn attributes(&mut self, op: &Op, terms: &[Term], properties: Option<&str>) -> Option<String> {
        if op.keeps_attributes_in_properties() && op.features.ops.builders_take_whole_properties {
            return None;
        }
        let list = self.fresh("Attributes");
        self.w.line(format_args!("::llvm::SmallVector<::mlir::NamedAttribute, 4> {list};"));
        for (argument, term) in op.arguments().iter().zip(terms) {
            if let Argument::Attribute(attribute) = argument {
                let name = literal(attribute.name());
                let add =
                    format_args!("{list}.push_back(rewriter.getNamedAttr({name}, odsGiven));");
                if_then(self.w, format_args!("::mlir::Attribute odsGiven = {}", term.text), add);
            }
        }
        for sizes in [op.operand_sizes(), op.result_sizes()] {
            let Some((properties, sizes)) = properties.zip(sizes) else { continue };
            let (name, value) =
                (literal(sizes), format!("rewriter.getDenseI32ArrayAttr({properties}.{sizes})"));
            self.w.line(format_args!("{list}.push_back(rewriter.getNamedAttr({name}, {value}));"));
        }
        Some(list)
    }

    fn place(&self, place: Option<&Place>) -> String {
        let Some(place) = place else { return DEFAULT_PLACE.1.to_owned() };
        let of_symbol = |&symbol: &Symbol| match symbol.binding.bound {
            Bound::Op(_) => format!("{}->getLoc()", variable(symbol.binding)),
            Bound::Operand(Arity::Optional) => {
                format!("({0}.empty() ? odsLoc : {0}.front().getLoc())", variable(symbol.binding))
            }
            _ => format!("{}.getLoc()", Term::of_symbol(symbol, self.helpers).text),
        };
        let places = place.symbols.iter().map(of_symbol).collect::<Vec<_>>().join(", ");
        let text = place.text.map(|text| format!("rewriter.getStringAttr({})", literal(text)));
        match (place.symbols.len(), text) {
            (0, Some(name)) => format!("::mlir::NameLoc::get({name})"),
            (1, None) => places,
            (_, None) => format!("rewriter.getFusedLoc({{{places}}})"),
            (_, Some(metadata)) => format!("rewriter.getFusedLoc({{{places}}}, {metadata})"),
        }
    }
}
