//! What dialects, enums and interfaces say about their C++ alone.

mod dialect;
mod enums;
mod interface;

pub(crate) use dialect::DialectHook;
pub(crate) use enums::{CppCase, EnumFunctions, FlagSyntax};
