//! What is known of the classes of types and attributes: which ones a test such as `isa` takes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diff::catalog::{Catalog, class_key};
use crate::diff::details::Both;

/// Each concrete class of MLIR's own, and after it the other classes that its values belong to.
const BUILTIN: &str = "\
    IndexType, NoneType, ComplexType, FunctionType, GraphType, TupleType, OpaqueType, TokenType,
    Float16Type FloatType, Float32Type FloatType, Float64Type FloatType, Float80Type FloatType,
    Float128Type FloatType, BFloat16Type FloatType, FloatTF32Type FloatType,
    FixedVectorType VectorType ShapedType ValueSemantics,
    ScalableVectorType VectorType ShapedType ValueSemantics,
    RankedTensorType TensorType ShapedType ValueSemantics,
    UnrankedTensorType TensorType ShapedType ValueSemantics Unranked,
    MemRefType BaseMemRefType ShapedType, UnrankedMemRefType BaseMemRefType ShapedType Unranked,
    IntegerAttr TypedAttr, FloatAttr TypedAttr,
    StringAttr TypedAttr, UnitAttr, TypeAttr, ArrayAttr, DictionaryAttr, AffineMapAttr,
    IntegerSetAttr, DistinctAttr, LocationAttr, SymbolRefAttr, FlatSymbolRefAttr SymbolRefAttr,
    DenseBoolArrayAttr DenseArrayAttr, DenseI8ArrayAttr DenseArrayAttr,
    DenseI16ArrayAttr DenseArrayAttr, DenseI32ArrayAttr DenseArrayAttr,
    DenseI64ArrayAttr DenseArrayAttr, DenseF32ArrayAttr DenseArrayAttr,
    DenseF64ArrayAttr DenseArrayAttr, SparseElementsAttr ElementsAttr TypedAttr,
    DenseIntElementsAttr DenseElementsAttr ElementsAttr TypedAttr,
    DenseFPElementsAttr DenseElementsAttr ElementsAttr TypedAttr,
    DenseStringElementsAttr DenseElementsAttr ElementsAttr TypedAttr";

pub(super) const TOKEN: &str = "TokenType";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sign {
    Signless,
    Signed,
    Unsigned,
}

/// What one type or attribute is.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Class {
    Integer(Sign, i64),
    /// One of MLIR's own by its C++ name, or one of a dialect by its name in IR.
    Named(String),
    /// One that neither side defines, of which nothing is known.
    Other,
    /// One that neither side defines, and that has no interface.
    Bare,
}

pub(super) struct Classes<'a> {
    pub catalogs: Both<'a, Catalog<'a>>,
    /// For each named class, the classes that it belongs to.
    ancestors: FxHashMap<String, FxHashSet<String>>,
    builtin: FxHashSet<&'static str>,
    /// The named classes that old IR cannot have.
    newer: FxHashSet<String>,
}

impl<'a> Classes<'a> {
    pub fn new(catalogs: Both<'a, Catalog<'a>>) -> Self {
        let mut ancestors = FxHashMap::<_, FxHashSet<_>>::default();
        let mut newer = FxHashSet::default();
        for def in catalogs[1].defs() {
            let traits = def.traits.iter().filter_map(|it| it.cpp_name.as_deref());
            ancestors.insert(
                catalogs[1].name(def),
                traits.map(|it| class_key(it.trim_end_matches("::Trait"))).collect(),
            );
            newer.insert(catalogs[1].name(def));
        }
        for name in catalogs[0].defs().map(|def| catalogs[0].name(def)) {
            newer.remove(&name);
            ancestors.entry(name).or_default();
        }
        if catalogs[0].document.types.is_none() {
            newer.clear();
        }
        for row in BUILTIN.split(',') {
            let mut names = row.split_whitespace().map(str::to_owned);
            ancestors.extend(names.next().map(|class| (class, names.collect())));
        }
        // `AnyType` refuses tokens from the release that brought them, which breaks no older IR.
        let structures = catalogs[0].document.structures.iter().flatten();
        let mut conditions = structures.filter_map(|(_, it)| it.condition.as_ref()?.as_ref());
        newer.extend((!conditions.any(|it| it.contains("mlir::TokenType"))).then(|| TOKEN.into()));
        let builtin = BUILTIN.split([',', ' ', '\n']).chain(["IntegerType"]).collect();
        Classes { catalogs, ancestors, builtin, newer }
    }

    /// The name under which a C++ class is known, if it is known which values belong to it.
    pub fn name(&self, side: usize, class: &str) -> Option<String> {
        if self.builtin.contains(class) || is_small_float(class) {
            return Some(class.to_owned());
        }
        let catalogs = [side, 1 - side].map(|it| self.catalogs[it]);
        catalogs.into_iter().find_map(|it| Some(it.name(it.def(class)?)))
    }

    pub fn is_a(&self, class: &Class, name: &str) -> bool {
        match class {
            Class::Integer(..) => name == "IntegerType",
            Class::Named(own) if own == name => true,
            Class::Named(own) if is_small_float(own) => name == "FloatType",
            Class::Named(own) => self.ancestors.get(own).is_some_and(|it| it.contains(name)),
            Class::Other | Class::Bare => false,
        }
    }

    /// Values of old IR that stand for all, where tests name only these classes and widths.
    pub fn candidates(&self, names: &[&str], widths: &[i64]) -> Vec<Class> {
        let unnamed_width = widths.iter().max().map_or(7, |widest| widest.saturating_add(1));
        let integers = widths.iter().chain([&unnamed_width]).flat_map(|&width| {
            [Sign::Signless, Sign::Signed, Sign::Unsigned].map(|sign| Class::Integer(sign, width))
        });
        let builtin = BUILTIN.split(',').filter_map(|row| row.split_whitespace().next());
        let is_concrete = |it: &&str| is_small_float(it) || self.ancestors.contains_key(*it);
        let named =
            builtin.chain(["Float8E5M2Type"]).chain(names.iter().copied().filter(is_concrete));
        let named = named.filter(|it| !self.newer.contains(*it)).map(|it| Class::Named(it.into()));
        integers.chain(named).chain([Class::Bare, Class::Other]).collect()
    }
}

/// Whether it is a float of at most 8 bits, such as `Float8E5M2Type`.
fn is_small_float(class: &str) -> bool {
    ["Float4E", "Float6E", "Float8E"].iter().any(|start| class.starts_with(start))
}
