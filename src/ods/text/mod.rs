//! The names, descriptions and C++ that users write, as the generators need them.

pub(crate) mod cpp_reader;
pub(crate) mod docs;
pub(crate) mod naming;
pub(super) mod prose;
mod user_cpp;
