//! What dialects, enums and interfaces say about their C++ alone.

mod dialect;
mod enums;
mod interface;
mod op;

pub(crate) use dialect::DialectHook;
pub(crate) use enums::{CppCase, EnumFunctions, FlagSyntax};
pub(crate) use op::{Effect, EffectTarget, effect_list_type};
