//! The part of `parse` that gives the op its regions, successors, operands and result types.

use rustc_hash::FxHashSet;

use super::Subject;
use super::locals::{ALL_OPERAND_TYPES, ALL_OPERANDS, ALL_REGIONS, ALL_SUCCESSORS, Types};
use super::parse_attribute::{BUILDER, PROPERTIES};
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::steps::Steps;
use crate::generate::cpp::{literal, substitute};
use crate::ods::format::{Kind, Source, Transform, TypeOrigin, Typed};
use crate::ods::{Arity, Attribute};

pub(super) fn write(steps: &mut Steps<'_>, subject: &Subject<'_, '_>) -> Result<(), Diagnostic> {
    subject.add_regions(steps);
    subject.add_successors(steps);
    subject.store_operand_sizes(steps);
    subject.check_transformed_types(steps)?;
    subject.build_types(steps);
    subject.add_result_types(steps);
    subject.resolve_operands(steps);
    if subject.format.types.infers_results {
        let (op, class) = (subject.op, subject.op.cpp_class());
        let has_default = |it: &Attribute| it.constraint().default_value().is_some();
        let may_read_properties =
            !op.inference().result_types_known() || op.stored_attributes().iter().any(has_default);
        if op.has_properties() && may_read_properties {
            steps.line(format_args!("_ods::completeProperties<{class}>(result);"));
        }
        steps.fail_if(format!("_ods::inferResults<{class}>(parser, result)"));
    }
    Ok(())
}

/// The types of one operand or result.
struct Resolved {
    types: Types,
    /// Whether users' C++ makes them, so that they may be one type or any range.
    is_opaque: bool,
    /// What must hold before `types` is evaluated, if they come from something optional.
    guard: Option<String>,
}

impl Resolved {
    fn plain(types: Types) -> Self {
        Resolved { types, is_opaque: false, guard: None }
    }

    fn append_to(&self, list: &str) -> String {
        self.guarded(match &self.types {
            Types::One(ty) => format!("_ods::appendType({list}, {ty});"),
            Types::List(types) => format!("_ods::appendTypes({list}, {types});"),
        })
    }

    fn guarded(&self, statement: String) -> String {
        self.guard.as_ref().map_or_else(String::new, |guard| format!("if ({guard}) ")) + &statement
    }

    /// The step that resolves `operands`, which start at `loc`.
    fn resolve(&self, operands: &str, loc: &str) -> String {
        let pairwise =
            |types| format!("_ods::resolvePairwise(parser, result, {operands}, {types}, {loc})");
        let step = match &self.types {
            types if self.is_opaque => format!(
                "::mlir::failed(parser.resolveOperands(::llvm::ArrayRef<_ods::Unresolved>({operands}), \
                 {}, {loc}, result.operands))",
                types.text()
            ),
            Types::One(ty) => format!("_ods::resolveAlike(parser, result, {operands}, {ty})"),
            Types::List(types) => pairwise(types.as_str()),
        };
        match &self.guard {
            Some(guard) => format!("({guard} ? {step} : {})", pairwise("{}")),
            None => step,
        }
    }
}

impl Subject<'_, '_> {
    fn add_regions(&self, steps: &mut Steps<'_>) {
        if self.has(|kind| matches!(kind, Kind::Regions)) {
            return steps.line(format_args!("result.addRegions({ALL_REGIONS});"));
        }
        for (index, region) in self.op.regions().iter().enumerate() {
            let local = self.region_local(index);
            steps.line(match region.arity() {
                Arity::Single => format!("result.addRegion(::std::move({local}.value));"),
                _ => format!("result.addRegions({local});"),
            });
        }
    }

    fn add_successors(&self, steps: &mut Steps<'_>) {
        if self.has(|kind| matches!(kind, Kind::Successors)) {
            return steps.line(format_args!("result.addSuccessors({ALL_SUCCESSORS});"));
        }
        for index in 0..self.op.successors().len() {
            steps.line(format_args!("result.addSuccessors({});", self.successor_local(index)));
        }
    }

    fn store_operand_sizes(&self, steps: &mut Steps<'_>) {
        if self.has_operand_list {
            return;
        }
        let operands = || self.op.operands().iter().enumerate();
        if self.counts_operands() {
            let sizes = operands().map(|(index, operand)| match operand.arity() {
                Arity::Single => "1".to_owned(),
                _ => format!("{}.size()", self.parsed_operands(index)),
            });
            self.store_sizes(steps, "operandSegmentSizes", sizes.collect());
        } else {
            let variable = operands().filter(|(_, operand)| operand.arity().is_variable());
            let sizes =
                variable.map(|(index, _)| format!("{}.size()", self.parsed_operands(index)));
            if let sizes @ [_, _, ..] = &Vec::from_iter(sizes)[..] {
                steps.fail_if(format!("_ods::wouldRegroup(parser, {{{}}})", sizes.join(", ")));
            }
        }
        for (index, operand) in operands() {
            if let Some(name) = operand.constraint().segment_attribute() {
                let sizes = format!("_ods::groupSizes(parser, {})", self.operand_local(index));
                steps.line(self.assignment(name, &sizes));
            }
        }
    }

    fn store_sizes(&self, steps: &mut Steps<'_>, name: &str, sizes: Vec<String>) {
        let sizes = sizes.join(", ");
        steps.line(format_args!("_ods::fillSizes({{{sizes}}}, {PROPERTIES}.{name}.data());"));
    }

    /// A transform may rely on its input's constraint, which the verifier would check too late.
    fn check_transformed_types(&self, steps: &mut Steps<'_>) -> Result<(), Diagnostic> {
        let mut checked = FxHashSet::default();
        let origins = &self.format.types;
        for origin in origins.results.iter().chain(&origins.operands).flatten() {
            let &TypeOrigin::Tied(Source::Value(source), Some(_)) = origin else { continue };
            let Some(part) = source.part(self.op).filter(|_| checked.insert(source)) else {
                continue;
            };
            let Some(condition) = part.constraint().condition()? else { continue };
            let condition = substitute(&condition, &[("_self", "type")]);
            let message =
                format!("'{}' must be {}, but got ", part.name(), part.constraint().summary());
            let head = match self.parsed_types(source) {
                Types::One(ty) => format!("if (::mlir::Type type = {ty})"),
                Types::List(types) => format!("for (::mlir::Type type : {types})"),
            };
            steps.block(head, |steps| {
                steps.reject_if(
                    format!("!({condition})"),
                    format!("_ods::rejectType(parser, {}, type)", literal(&message)),
                );
            });
        }
        Ok(())
    }

    /// Builds each type that the format leaves out once, however many values have it.
    fn build_types(&self, steps: &mut Steps<'_>) {
        for (index, call) in self.built_types.iter().enumerate() {
            let ty = substitute(call, &[("_builder", BUILDER)]);
            steps.line(format_args!("[[maybe_unused]] ::mlir::Type odsBuilt{index} = {ty};"));
        }
    }

    fn add_result_types(&self, steps: &mut Steps<'_>) {
        let origins = match &self.format.types.results {
            Some(origins) => origins,
            None if self.format.types.infers_results => return,
            None => {
                let all = Resolved::plain(self.parsed_types(Typed::AllResults));
                return steps.line(all.append_to("result.types"));
            }
        };
        let (mut sizes, counts_results) = (Vec::new(), self.counts_results());
        for (index, &origin) in origins.iter().enumerate() {
            let resolved = self.resolved(Typed::Result(index), origin);
            let is_counted = counts_results && self.op.results()[index].arity().is_variable();
            if is_counted {
                steps.line(format_args!("size_t odsStart{index} = result.types.size();"));
            }
            steps.line(match resolved.is_opaque {
                true => resolved.guarded(format!("result.addTypes({});", resolved.types.text())),
                false => resolved.append_to("result.types"),
            });
            if is_counted {
                steps.line(format_args!(
                    "size_t odsSize{index} = result.types.size() - odsStart{index};"
                ));
            }
            sizes.push(if is_counted { format!("odsSize{index}") } else { "1".to_owned() });
        }
        if counts_results {
            self.store_sizes(steps, "resultSegmentSizes", sizes);
        }
    }

    fn resolve_operands(&self, steps: &mut Steps<'_>) {
        // Ops often share a format with `type(operands)`. One that has none ignores those types.
        if self.op.operands().is_empty() && !self.has_operand_list {
            return;
        }
        let (all, all_loc) = (format!("{ALL_OPERANDS}.value"), format!("{ALL_OPERANDS}.loc"));
        let Some(origins) = &self.format.types.operands else {
            let types = Resolved::plain(self.parsed_types(Typed::AllOperands));
            let step = match self.has_operand_list {
                true => types.resolve(&all, &all_loc),
                // Without a place, an error points at the op's name.
                false => types.resolve(&self.join_operands(steps), "{}"),
            };
            return steps.fail_if(step);
        };
        let each = origins.iter().enumerate();
        let each: Vec<_> =
            each.map(|(at, &origin)| self.resolved(Typed::Operand(at), origin)).collect();
        match &each[..] {
            _ if !self.has_operand_list => {
                for (index, resolved) in each.iter().enumerate() {
                    steps.fail_if(self.resolve_operand(index, resolved));
                }
            }
            [] => {}
            // A type that is not written out serves for any number of operands.
            [only] if origins[0] != TypeOrigin::Written => {
                steps.fail_if(only.resolve(&all, &all_loc))
            }
            _ => {
                steps.line(format_args!("_ods::Types {ALL_OPERAND_TYPES};"));
                each.iter().for_each(|resolved| steps.line(resolved.append_to(ALL_OPERAND_TYPES)));
                let types = Resolved::plain(Types::List(ALL_OPERAND_TYPES.to_owned()));
                steps.fail_if(types.resolve(&all, &all_loc));
            }
        }
    }

    /// All operands that were read under their names, converting to one `ArrayRef`.
    fn join_operands(&self, steps: &mut Steps<'_>) -> String {
        let each = Vec::from_iter((0..self.op.operands().len()).map(|at| self.parsed_operands(at)));
        if let [only] = &each[..] {
            return only.clone();
        }
        if self.op.operands().iter().all(|operand| !operand.arity().is_variable()) {
            return format!("{{{}}}", each.join(", "));
        }
        steps.line(format_args!("_ods::Operands {ALL_OPERANDS};"));
        for operands in each {
            steps.line(format_args!("_ods::appendOperands({ALL_OPERANDS}, {operands});"));
        }
        format!("{ALL_OPERANDS}.value")
    }

    /// The step that resolves the operands that were read under one name.
    fn resolve_operand(&self, index: usize, resolved: &Resolved) -> String {
        let (local, operands) = (self.operand_local(index), self.parsed_operands(index));
        let step = || resolved.resolve(&operands, &format!("{local}.loc"));
        match (self.op.operands()[index].arity(), resolved) {
            (Arity::Single, Resolved { types: Types::One(ty), guard: None, .. }) => {
                format!("parser.resolveOperand({operands}, {ty}, result.operands)")
            }
            (Arity::Single, _) => resolved.resolve(&operands, &format!("_ods::startOf({local})")),
            // A transform need not make sense for a type that comes without this operand.
            (Arity::Optional, _) if resolved.is_opaque => format!("({local}.value && {})", step()),
            _ => step(),
        }
    }

    fn resolved(&self, typed: Typed, origin: TypeOrigin<'_>) -> Resolved {
        match origin {
            TypeOrigin::Written => Resolved::plain(self.parsed_types(typed)),
            TypeOrigin::Buildable(call) => {
                let index = self.built_types.get_index_of(call).unwrap_or_default();
                Resolved::plain(Types::One(format!("odsBuilt{index}")))
            }
            TypeOrigin::Tied(source, transform) => {
                let Resolved { types, guard, .. } = self.source_types(source);
                let (types, is_opaque) = match transform {
                    None | Some(Transform::Code("$_self")) => (types, false),
                    Some(Transform::Elements) => {
                        (Types::List(format!("_ods::elementTypes({})", types.text())), false)
                    }
                    Some(Transform::Code(code)) => {
                        let context = "parser.getContext()";
                        let values =
                            [("_self", types.text()), ("_ctxt", context), ("_builder", BUILDER)];
                        (Types::List(substitute(code, &values)), true)
                    }
                };
                Resolved { types, is_opaque, guard }
            }
        }
    }

    fn source_types(&self, source: Source) -> Resolved {
        let (ty, may_be_null) = match source {
            Source::Value(typed) if typed.arity(self.op).is_variadic() => {
                return Resolved::plain(self.parsed_types(typed));
            }
            Source::Value(typed) => {
                let ty = self.parsed_type(typed);
                let may_be_null =
                    typed.arity(self.op).is_variable() || self.is_in_functional_type(typed);
                (ty.clone(), may_be_null.then_some(ty))
            }
            Source::Attribute(index) => {
                let local = self.attribute_local(index);
                let may_be_null = self.op.attributes()[index].constraint().may_be_left_out();
                (format!("{local}.getType()"), may_be_null.then_some(local))
            }
        };
        Resolved { types: Types::One(ty), is_opaque: false, guard: may_be_null }
    }
}
