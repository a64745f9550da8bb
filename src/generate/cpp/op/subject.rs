//! The op whose classes are being written, and what all parts of the generator need of it.

use rustc_hash::FxHashMap;

use crate::generate::cpp::Helpers;
use crate::ods::{Attribute, Op, OpFacts, Operand, Part};

pub(super) const LOGICAL_RESULT: &str = "::llvm::LogicalResult";
pub(super) const SUCCESS: &str = "return ::mlir::success();";

/// Which output is being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Declarations,
    Definitions,
}

pub(super) struct Subject<'a, 'r> {
    pub op: &'a Op<'r>,
    /// The C++ class.
    pub name: &'r str,
    pub side: Side,
    /// Those of the output that is being written.
    pub helpers: &'a Helpers,
    /// The op's table. Only definitions may use it.
    pub info: String,
    /// The attributes that are not derived, sorted by name.
    pub stored: Vec<Attribute<'r>>,
    /// Whether the op has no `Properties` type, and keeps its attributes in its dictionary.
    pub uses_dictionary: bool,
    pub operands: Values<'a, 'r>,
    pub results: Values<'a, 'r>,
    /// The C++ constant with the constraint of each part that has one. Only definitions have them.
    pub constraints: FxHashMap<Part, String>,
}

/// The operands or the results.
pub(super) struct Values<'a, 'r> {
    /// "Operand" or "Result".
    pub kind: &'static str,
    /// Their list in the op's table.
    pub list: &'static str,
    pub groups: &'a [Operand<'r>],
    /// The member of `Properties` that holds the size of each group, if there is one.
    pub sizes: Option<&'static str>,
    /// The positions of the first and the last group of variable length.
    variable: Option<(usize, usize)>,
}

impl<'a, 'r> Subject<'a, 'r> {
    pub fn new(op: &'a Op<'r>, side: Side, helpers: &'a Helpers) -> Self {
        let mut stored = op.stored_attributes().to_vec();
        stored.sort_by_key(Attribute::name);
        let operands = Values::new("Operand", "operands", op.operands(), op.operand_sizes());
        let results = Values::new("Result", "results", op.results(), op.result_sizes());
        let uses_dictionary = op.uses_dictionary();
        let name = op.cpp_class();
        Subject {
            op,
            name,
            side,
            helpers,
            info: table_name(op),
            stored,
            uses_dictionary,
            operands,
            results,
            constraints: FxHashMap::default(),
        }
    }

    pub fn facts(&self) -> &'a OpFacts {
        &self.op.features.ops
    }

    /// The members of `Properties` that hold group sizes, each with its length.
    pub fn stored_sizes(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let stored = |values: &Values| Some((values.sizes?, values.groups.len()));
        [stored(&self.operands), stored(&self.results)].into_iter().flatten()
    }

    /// The same members, each with the name that its attribute once had.
    pub fn sizes_with_old_names(&self) -> impl Iterator<Item = [&'r str; 2]> {
        let operands = self.operands.sizes.map(|name| [name, "operand_segment_sizes"]);
        operands.into_iter().chain(self.results.sizes.map(|name| [name, "result_segment_sizes"]))
    }

    pub fn derived_attributes(&self) -> &'a [Attribute<'r>] {
        &self.op.attributes()[self.stored.len()..]
    }

    /// The position of a stored attribute in the op's table.
    pub fn table_index(&self, name: &str) -> usize {
        self.stored.partition_point(|attribute| attribute.name() < name)
    }
}

impl<'a, 'r> Values<'a, 'r> {
    fn new(
        kind: &'static str,
        list: &'static str,
        groups: &'a [Operand<'r>],
        sizes: Option<&'static str>,
    ) -> Self {
        let is_variable = |group: &Operand| group.arity().is_variable();
        let variable =
            groups.iter().position(is_variable).zip(groups.iter().rposition(is_variable));
        Values { kind, list, groups, sizes, variable }
    }

    /// Whether every group is exactly one value.
    pub fn is_fixed(&self) -> bool {
        self.is_fixed_before(self.groups.len())
    }

    /// Whether the group at `index` starts with the value at `index`.
    pub fn is_fixed_before(&self, index: usize) -> bool {
        self.variable.is_none_or(|(first, _)| index <= first)
    }

    /// Whether the group at `index` and all after it are exactly one value each.
    pub fn is_fixed_from(&self, index: usize) -> bool {
        self.variable.is_none_or(|(_, last)| index > last)
    }

    /// The groups that have a name, and so accessors, with their positions.
    pub fn named(&self) -> impl Iterator<Item = (usize, &Operand<'r>)> {
        self.groups.iter().enumerate().filter(|(_, group)| !group.name().is_empty())
    }

    /// C++ for a pointer to the group sizes in `properties`, which is null if there are none.
    pub fn sizes_in(&self, properties: &str) -> String {
        self.sizes
            .map_or_else(|| "nullptr".to_owned(), |sizes| format!("{properties}.{sizes}.data()"))
    }
}

pub(super) fn table_name(op: &Op) -> String {
    format!("odsInfoOf{}", op.cpp_class())
}
