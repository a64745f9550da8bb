//! The names, descriptions and C++ that users write, as the generators need them.

pub(crate) mod cpp_reader;
pub(crate) mod docs;
pub(crate) mod naming;
pub(crate) mod placeholders;
pub(super) mod prose;
pub(super) mod user_cpp;
