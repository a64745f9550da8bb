//! Reading the results of a pattern.

use std::ops::Range;

use super::defaults::Side;
use super::reader::{Head, Read, Reader, counted, directive, split_suffix};
use super::{Bound, NativeCode, Node, NodeKind, Place, Yield};
use crate::ods::{Arity, Constraint, Op};
use crate::records::{Dag, DagArg};

/// The placeholders of all C++ in a result.
const KNOWN: [&str; 2] = ["_builder", "_loc"];

impl<'m> Reader<'_, 'm> {
    /// The last values replace the root's results. Those before them are auxiliary.
    pub fn results(&mut self, root: &'m Op<'m>, dags: &[Dag<'m>]) -> Read<Vec<Node<'m>>> {
        let wanted = root.results().len();
        let (mut replaced, mut unreplaced) = (vec![None; dags.len()], wanted);
        for (index, &dag) in dags.iter().enumerate().rev() {
            let count = self.value_count(dag)?;
            if let Some(start) = unreplaced.checked_sub(count) {
                replaced[index] = Some(start..std::mem::replace(&mut unreplaced, start));
            } else if unreplaced == 0 {
                break;
            } else {
                let (name, root) = (dag.operator().as_written(), root.name());
                let left = counted(unreplaced, "result");
                let message = format!("`{name}` gives {count} values for {left} of `{root}`");
                let hint = format!("pick one, as in `({name}:$name__0 ...)`");
                return Err(self.error_at(&name, message).with_hint(hint));
            }
        }
        if unreplaced > 0 {
            let (has, given) = (counted(wanted, "result"), counted(wanted - unreplaced, "value"));
            let message = format!("`{}` has {has}, but the pattern gives {given}", root.name());
            return Err(self.error(message));
        }
        let results = dags.iter().zip(replaced).map(|(&dag, replaces)| {
            let node = self.result(dag, replaces)?;
            self.require_replacement(root, &node).map(|()| node)
        });
        results.collect()
    }

    fn value_count(&self, dag: Dag<'m>) -> Read<usize> {
        let picks = dag.operator_name().is_some_and(|name| split_suffix(name).1.is_some());
        Ok(match self.head(dag)? {
            Head::Op(op) if !picks => op.results().len(),
            Head::Native(code) if !picks => code.returns(),
            _ => 1,
        })
    }

    pub fn result(&mut self, dag: Dag<'m>, replaces: Option<Range<usize>>) -> Read<Node<'m>> {
        self.inside(dag, |reader, head| match head {
            Head::Op(op) => reader.new_op(dag, op, replaces),
            Head::Native(code) => Ok(Node { replaces, ..reader.call(dag, code)? }),
            Head::Directive("variadic") => Ok(Node { replaces, ..reader.variadic(dag)? }),
            Head::Directive("replaceWithValue") => Ok(Node { replaces, ..reader.value(dag)? }),
            Head::Directive(name) => Err(reader.misplaced(name)),
        })
    }

    fn new_op(
        &mut self,
        dag: Dag<'m>,
        op: &'m Op<'m>,
        replaces: Option<Range<usize>>,
    ) -> Read<Node<'m>> {
        let mut given: Vec<_> = dag.args().collect();
        let mut location = take_last(&mut given, "location");
        let types = take_last(&mut given, "returnType");
        location = location.or_else(|| take_last(&mut given, "location"));
        let children = self.arguments(&given)?;
        self.require_count(dag, op, &given, Side::Result)?;
        let mut node = Node { replaces, ..Node::new(NodeKind::Op(op), None, children) };
        node.return_types = types.map(|types| self.return_types(types)).transpose()?;
        node.location = location.map(|location| self.place(location)).transpose()?;
        node.symbol = self.bind(dag.operator_name(), Bound::Op(op))?;
        self.require_buildable(op, &node).map(|()| node)
    }

    fn call(&mut self, dag: Dag<'m>, code: NativeCode<'m>) -> Read<Node<'m>> {
        let name = || code.record().as_written();
        let mut given: Vec<_> = dag.args().collect();
        let location = take_last(&mut given, "location");
        let mut node = Node::new(NodeKind::Native(code), None, self.arguments(&given)?);
        self.placeholders(code.expression(), &name, &KNOWN, given.len())?;
        if code.returns() == 0 && dag.operator_name().is_some() {
            let message = format!("`{}` returns nothing that could be named", name());
            return Err(self.error_at(&name(), message));
        }
        node.location = location.map(|location| self.place(location)).transpose()?;
        node.symbol = self.bind(dag.operator_name(), Bound::Native(code))?;
        Ok(node)
    }

    fn variadic(&mut self, dag: Dag<'m>) -> Read<Node<'m>> {
        let children = self.arguments(&dag.args().collect::<Vec<_>>())?;
        children.iter().try_for_each(|child| self.require_values(child, || "`variadic`".into()))?;
        Ok(Node::new(NodeKind::Variadic, None, children))
    }

    fn value(&mut self, dag: Dag<'m>) -> Read<Node<'m>> {
        let names: Vec<_> = dag.args().map(|argument| argument.name).collect();
        let ([Some(name)], None) = (&names[..], dag.operator_name()) else {
            let error = self.error_at("replaceWithValue", "`replaceWithValue` takes one name");
            return Err(error.with_hint("write `(replaceWithValue $name)`"));
        };
        Ok(Node::new(NodeKind::Use, Some(self.lookup(name)?), Vec::new()))
    }

    /// The dags run first, so that a leaf can use what any of them binds.
    fn arguments(&mut self, given: &[DagArg<'m>]) -> Read<Vec<Node<'m>>> {
        let mut nested = Vec::new();
        for argument in given {
            nested.push(argument.value.as_dag().map(|dag| self.nested(dag)).transpose()?);
        }
        given.iter().zip(nested).map(|(&it, node)| node.map_or_else(|| self.leaf(it), Ok)).collect()
    }

    fn nested(&mut self, dag: Dag<'m>) -> Read<Node<'m>> {
        let node = self.result(dag, None)?;
        if matches!(node.kind, NodeKind::Native(code) if code.returns() == 0) {
            let name = dag.operator().as_written();
            let message = format!("`{name}` returns nothing, so it cannot be an argument");
            return Err(self.error_at(&name, message));
        }
        Ok(node)
    }

    fn leaf(&self, leaf: DagArg<'m>) -> Read<Node<'m>> {
        let name = || leaf.value.as_written();
        let def_of = |class| leaf.value.as_def().filter(|record| record.is_a(class));
        let case = def_of("EnumCase").or_else(|| def_of("EnumAttrCaseInfo"));
        let attribute = def_of("ConstantAttr").or(case);
        if let Some(constant) = attribute.or_else(|| def_of("ConstantProp")).map(Constraint::new) {
            if attribute.is_some() && Node::constant(constant).1.is_none() {
                let error = self.error_at(&name(), format!("`{}` cannot be built", name()));
                return Err(error.with_hint("it needs an attribute with a `constBuilderCall`"));
            }
            return Ok(Node::new(NodeKind::Constant(constant), None, Vec::new()));
        }
        let code = def_of("NativeCodeCall").map(NativeCode::new);
        let Some(symbol) = leaf.name.filter(|_| leaf.value.as_str().is_none()) else {
            let hint = match code.is_some() || def_of("Op").is_some() {
                true => format!("write it as a dag: `({} ...)`", name()),
                false => {
                    "give a bound name, a dag, a `ConstantAttr` or a `ConstantProp`".to_owned()
                }
            };
            let message = format!("{} cannot be an argument in a result", leaf.value.brief());
            return Err(self.error_at(&name(), message).with_hint(hint));
        };
        if let Some(code) = code {
            self.placeholders(code.expression(), &name, &["_self", "_builder", "_loc"], 0)?;
        }
        let kind = code.map_or(NodeKind::Use, NodeKind::Transform);
        Ok(Node::new(kind, Some(self.lookup(symbol)?), Vec::new()))
    }

    fn return_types(&mut self, dag: Dag<'m>) -> Read<Vec<Node<'m>>> {
        let types = dag.args().map(|given| {
            if let Some(code) = given.value.as_str() {
                self.placeholders(code, &|| "returnType".to_owned(), &KNOWN, 0)?;
                return Ok(Node::new(NodeKind::Code(code), None, Vec::new()));
            }
            let node = match given.value.as_dag() {
                Some(dag) => {
                    Some(self.nested(dag)?).filter(|it| matches!(it.kind, NodeKind::Native(_)))
                }
                None => given.name.map(|_| self.leaf(given)).transpose()?,
            };
            node.filter(|it| !matches!(it.yields(), Yield::Property | Yield::Pack(0))).ok_or_else(
                || {
                    let message =
                        "`returnType` takes names of values, C++ in quotes and calls of C++";
                    self.error_at("returnType", message)
                },
            )
        });
        types.collect()
    }

    fn place(&self, dag: Dag<'m>) -> Read<Place<'m>> {
        let misused = || self.error_at("location", "`location` takes names, one string, or both");
        let mut place = Place { text: None, symbols: Vec::new() };
        for given in dag.args() {
            match (given.value.as_str(), given.name) {
                (Some(text), _) if place.text.is_none() => place.text = Some(text),
                (None, Some(name)) => {
                    let symbol = self.lookup(name)?;
                    let is_one =
                        matches!(symbol.yields(), Yield::Values(Arity::Single) | Yield::Unknown);
                    let is_optional = symbol.yields() == Yield::Values(Arity::Optional);
                    if !(is_one || is_optional || matches!(symbol.binding.bound, Bound::Op(_))) {
                        let message =
                            format!("`${name}` is {}, and has no location", symbol.yields());
                        return Err(self.error_at("location", message));
                    }
                    place.symbols.push(symbol);
                }
                _ => return Err(misused()),
            }
        }
        if dag.args().len() == 0 { Err(misused()) } else { Ok(place) }
    }
}

fn take_last<'m>(given: &mut Vec<DagArg<'m>>, wanted: &str) -> Option<Dag<'m>> {
    let (_, dag) = directive(given.last()?.value).filter(|&(name, _)| name == wanted)?;
    given.pop();
    Some(dag)
}
