//! [`Model`]: the ops of one input, and the lists of all else that it defines for MLIR.

pub(super) mod context;
pub(super) mod owned;
pub(crate) mod select;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::attr_type::{Def, Kind};
use super::op::read;
use super::{
    Context, Dialect, Enum, Features, Interface, Op, Pass, Trait, dialect, features, interface,
};
use crate::diagnostic::{Diagnostic, Error, nearest, sort_by_place};
use crate::records::{Record, Records};

const FEWEST_OPS_PER_THREAD: usize = 32;
const OPS_AT_A_TIME: usize = 8;

/// All that one input defines for MLIR. Lists are sorted by def name unless they say otherwise.
/// A clone shares the ops.
#[derive(Clone, Debug)]
pub struct Model<'r> {
    pub(super) records: &'r Records,
    pub(crate) features: Features,
    pub(super) ops: Arc<[Op<'r>]>,
    pub(super) earlier: EarlierArguments,
}

/// For the def of each op, the names of its arguments under the MLIR that the project comes from.
pub(crate) type EarlierArguments = Arc<rustc_hash::FxHashMap<String, Vec<String>>>;

impl<'r> Model<'r> {
    /// Reads the ops by the rules of the MLIR release that the included files come from.
    ///
    /// The error lists every field of the wrong type, or else every ill-formed op and every
    /// ill-formed interface method that an op declares.
    pub fn new(records: &'r Records) -> Result<Self, Error> {
        Self::with_version(records, None)
    }

    /// Like [`Model::new`], but by the rules of this MLIR release, 14 to 24, if one is given.
    pub fn with_version(records: &'r Records, version: Option<u32>) -> Result<Self, Error> {
        features::require_known(version)?;
        Context::new(records, version).model()
    }

    /// Has only the well-formed ops that a pattern could name. Files of patterns include far more.
    pub(crate) fn for_patterns(records: &'r Records, features: Features) -> Self {
        let mut ops = Vec::from_iter(records.defs_of("Op"));
        records.retain_items(&mut ops);
        Self::read_ops(records, features, &ops).0
    }

    /// The well-formed ops among `defs`, and what is wrong with the others.
    pub(super) fn read_ops(
        records: &'r Records,
        features: Features,
        defs: &[Record<'r>],
    ) -> (Self, Vec<Diagnostic>) {
        let (mut ops, mut errors) = (Vec::new(), Vec::new());
        let (most_threads, parts) =
            (defs.len() / FEWEST_OPS_PER_THREAD, defs.chunks(OPS_AT_A_TIME));
        let read =
            |part: &[Record<'r>]| Vec::from_iter(part.iter().map(|&def| read::read(def, features)));
        for op in records.threads.map(most_threads, parts, read).into_iter().flatten() {
            match op {
                Ok(op) => ops.push(op),
                Err(found) => errors.extend(found),
            }
        }
        let mut seen = FxHashSet::default();
        let traits = ops.iter().flat_map(Op::traits).filter(|it| seen.insert(it.record()));
        errors.extend(interface::errors(traits.flat_map(Trait::declared_methods)));
        sort_by_place(&mut errors);
        // Each op of a dialect without a name reports that.
        errors.dedup();
        (Model { records, features, ops: ops.into(), earlier: Arc::default() }, errors)
    }

    /// The records that the model was read from.
    pub fn records(&self) -> &'r Records {
        self.records
    }

    /// The major version of the MLIR release that is nearest to the included files, or the one
    /// that was given.
    pub fn version(&self) -> u32 {
        self.features.release()
    }

    /// All ops, those of included files too.
    pub fn ops(&self) -> &[Op<'r>] {
        &self.ops
    }

    /// The op with this def name (`GPU_BlockDimOp`) or full name (`gpu.block_dim`).
    ///
    /// The error suggests the nearest names.
    pub fn op(&self, name: &str) -> Result<&Op<'r>, Diagnostic> {
        let by_def = self.ops.iter().find(|op| op.record().name() == name);
        by_def.or_else(|| self.ops.iter().find(|op| op.name() == name)).ok_or_else(|| {
            Diagnostic::error(format!("there is no op `{name}`")).with_hint(self.op_hint(name))
        })
    }

    /// The op that this def is, if it is one.
    pub fn op_of(&self, record: Record<'r>) -> Option<&Op<'r>> {
        let found =
            self.ops.binary_search_by_key(&record.name_bytes(), |op| op.record().name_bytes());
        self.ops.get(found.ok()?).filter(|op| op.record() == record)
    }

    fn op_hint(&self, name: &str) -> String {
        let unprefixed = |op: &&Op| op.mnemonic() == name || op.cpp_class() == name;
        let mut close: Vec<_> = self.ops.iter().filter(unprefixed).map(Op::name).collect();
        let is_other_def = self.records.def(name).is_some();
        if close.is_empty() && !is_other_def {
            let names = self.ops.iter().flat_map(|op| [op.name(), op.record().name()]);
            close = nearest(name, names, 3);
        }
        if !close.is_empty() {
            format!("did you mean `{}`?", close.join("` or `"))
        } else if is_other_def {
            format!("`{name}` is a def, but does not derive from `Op`")
        } else if self.ops.is_empty() {
            "the input defines no ops".to_owned()
        } else {
            "`tdr ops` lists the ops of a file".to_owned()
        }
    }

    /// All dialects, also those without ops.
    pub fn dialects(&self) -> impl Iterator<Item = Dialect<'r>> + use<'r> {
        Dialect::all(self.records).into_iter()
    }

    /// The dialect with this name, such as `gpu`. The error suggests the nearest name.
    pub fn dialect(&self, name: &str) -> Result<Dialect<'r>, Diagnostic> {
        dialect::named(name, &Dialect::all(self.records))
    }

    /// All enums.
    pub fn enums(&self) -> impl Iterator<Item = Enum<'r>> + use<'r> {
        Enum::all(self.records).into_iter()
    }

    /// All interfaces, without the copies that `DeclareOpInterfaceMethods` and its kin make.
    pub fn interfaces(&self) -> impl Iterator<Item = Interface<'r>> + use<'r> {
        Interface::all(self.records)
    }

    /// All `AttrDef`s that have a dialect, in the order they were defined. Each call reads them
    /// anew, and an ill-formed one comes with its [errors](Def::errors).
    pub fn attributes(&self) -> impl Iterator<Item = Def<'r>> + use<'r> {
        Def::all(self.records, Kind::Attr).flatten()
    }

    /// Like [`Model::attributes`], for `TypeDef`s.
    pub fn types(&self) -> impl Iterator<Item = Def<'r>> + use<'r> {
        Def::all(self.records, Kind::Type).flatten()
    }

    /// The attributes, and then the types.
    pub(super) fn attributes_and_types(&self) -> impl Iterator<Item = Def<'r>> + use<'r> {
        self.attributes().chain(self.types())
    }

    /// All passes.
    pub fn passes(&self) -> impl Iterator<Item = Pass<'r>> + use<'r> {
        Pass::all(self.records).into_iter()
    }
}
