//! `--op-shard-count`: definitions in several sections.

use crate::diagnostic::Diagnostic;
use crate::generate::cpp::{namespace, qualified, section};
use crate::generate::writer::Writer;
use crate::ods::Op;

/// The ops in parts that compile apart, each with a function that registers its ops.
pub(super) struct Shards<'o, 'r> {
    parts: Vec<&'o [&'o Op<'r>]>,
    namespace: &'r str,
    dialect_class: String,
}

impl<'o, 'r> Shards<'o, 'r> {
    pub fn new(mut ops: &'o [&'o Op<'r>], count: u32) -> Option<Self> {
        let (count @ 2.., Some(first)) = (count as usize, ops.first()) else {
            return None;
        };
        let dialect = first.dialect();
        let take_share = |parts_left| {
            let part;
            (part, ops) = ops.split_at(ops.len().div_ceil(parts_left));
            part
        };
        let parts = (1..=count).rev().map(take_share).collect();
        let (namespace, dialect_class) = (dialect.cpp_namespace(), dialect.cpp_class());
        Some(Shards { parts, namespace, dialect_class })
    }

    fn function(&self, part: Option<usize>) -> String {
        let suffix = part.map(|index| index.to_string()).unwrap_or_default();
        format!("register{}Operations{suffix}", self.dialect_class)
    }

    fn signature(&self, part: Option<usize>) -> String {
        let dialect = qualified(self.namespace, &self.dialect_class);
        format!("void {}({dialect} *dialect)", self.function(part))
    }

    pub fn declare(&self, w: &mut Writer) {
        namespace(w, self.namespace, |w| {
            for part in [None].into_iter().chain((0..self.parts.len()).map(Some)) {
                w.line(format_args!("{};", self.signature(part)));
            }
        });
    }

    pub fn define(
        &self,
        w: &mut Writer,
        define_all: fn(&mut Writer, &[&Op]) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for (index, ops) in self.parts.iter().enumerate() {
            section(w, &format!("GET_OP_DEFS_{index}"), |w| {
                define_all(w, ops)?;
                namespace(w, self.namespace, |w| self.define_registration(w, index, ops));
                Ok(())
            })?;
        }
        Ok(())
    }

    fn define_registration(&self, w: &mut Writer, index: usize, ops: &[&Op]) {
        w.block(format_args!("{} {{", self.signature(Some(index))), '}', |w| {
            for op in ops {
                let class = op.cpp_name();
                w.line(format_args!("::mlir::RegisteredOperationName::insert<{class}>(*dialect);"));
            }
        });
        if index == 0 {
            w.block(format_args!("{} {{", self.signature(None)), '}', |w| {
                for part in 0..self.parts.len() {
                    w.line(format_args!("{}(dialect);", self.function(Some(part))));
                }
            });
        }
    }
}
