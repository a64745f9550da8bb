//! The C++ that generated code shares, so that it compiles once for a file.
//!
//! Code asks for a helper by naming it, as `{helpers}::name`, or as `_ods::name` within
//! [`Helpers::implement`]. [`Helpers::provide`] puts what is named before that code, with all that it
//! needs in turn, and nothing else: other helpers could lack the headers that they rely on.
//! [`Helpers::provide_for`] does the same for code that several threads have written.
//!
//! A helper is a paragraph in one of the `.h` files here, after those that it uses. Only the lines
//! that declare its names start in the first column. Names are unique across the files.
//!
//! One that many ops call is `LLVM_ATTRIBUTE_NOINLINE`, or else an optimising build would compile
//! it once for each of them after all.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::Method;
use super::text::{INDENT, namespace};
use crate::generate::catalogue::{Catalogue, is_no_name, names_with};
use crate::generate::writer::Writer;

const FILES: &[&str] = &[
    include_str!("op_access.h"),
    include_str!("op_tables.h"),
    include_str!("op_verify.h"),
    include_str!("op_quick_tests.h"),
    include_str!("op_properties.h"),
    include_str!("op_build.h"),
    include_str!("op_sizes.h"),
    include_str!("op_bytecode.h"),
    include_str!("op_infer.h"),
    include_str!("op_format.h"),
    include_str!("op_keyed.h"),
    include_str!("hashing.h"),
    include_str!("attr_type_format.h"),
    include_str!("rewriting.h"),
];

/// What [`FILES`] hold. It is the same for every output.
static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(paragraphs(), declared));

/// The helpers of one generated file or shard. It displays as their namespace.
pub(crate) struct Helpers {
    namespace: String,
    scope: Scope,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// Only one translation unit sees them.
    Private,
    /// They are in whatever namespace includes the header.
    Includer,
    /// They are in the global namespace.
    Global,
}

/// Code, and the helpers that it names.
pub(crate) struct Searched {
    text: String,
    names: FxHashSet<&'static str>,
}

impl Helpers {
    /// For code that one translation unit includes, in any namespace and beside other such files.
    /// `owner` is a name that no other file defines, such as that of its first class.
    pub fn for_source(owner: &str) -> Self {
        Helpers { namespace: namespace_of("tdr", owner), scope: Scope::Private }
    }

    /// The same for a header.
    pub fn for_header(owner: &str) -> Self {
        Helpers { namespace: namespace_of("tdr_detail", owner), scope: Scope::Includer }
    }

    /// For a header that can only be included at global scope. Code then starts the name
    /// with `::`, which spares the compiler a search through all the bases of a class.
    pub fn for_global_header(owner: &str) -> Self {
        Helpers { scope: Scope::Global, ..Self::for_header(owner) }
    }

    /// Gives `method` a body that calls its helpers `_ods::name`.
    pub fn implement(&self, method: Method, body: impl FnOnce(&mut Writer)) -> Method {
        method.body(|w| {
            w.line(format_args!("namespace _ods = {self};"));
            body(w);
        })
    }

    /// Writes `body`, and before it the helpers that it names.
    pub fn provide<T>(&self, w: &mut Writer, body: impl FnOnce(&mut Writer) -> T) -> T {
        w.with_preface(body, |pieces| {
            let mut w = Writer::new(INDENT);
            if pieces.iter().any(|code| code.contains(&self.namespace)) {
                self.write(&mut w, self.names_in(pieces));
            }
            w.finish()
        })
    }

    /// Finds the helpers that `text` names. That is quickest on the thread that has just written it.
    pub fn search(&self, text: String) -> Searched {
        let names = self.names_in(&[&text]).filter_map(|name| CATALOGUE.own_name(name)).collect();
        Searched { text, names }
    }

    /// Writes the helpers that the pieces name, and then the pieces.
    pub fn provide_for(&self, w: &mut Writer, pieces: Vec<Searched>) {
        self.write(w, pieces.iter().flat_map(|piece| &piece.names).copied());
        w.append(pieces.into_iter().map(|piece| piece.text));
    }

    fn names_in<'a>(&self, pieces: &[&'a str]) -> impl Iterator<Item = &'a str> {
        let prefixes = [&format!("{}::", self.namespace), "_ods::"];
        let after = |prefix: &str| {
            let start = prefix.len();
            names_with(prefix, pieces).into_iter().map(move |name| &name[start..])
        };
        prefixes.map(after).into_iter().flatten()
    }

    fn write<'a>(&self, w: &mut Writer, names: impl Iterator<Item = &'a str>) {
        let chosen = CATALOGUE.needed_by(names);
        let body = |w: &mut Writer| chosen.iter().for_each(|helper| w.line(helper));
        if self.scope == Scope::Private {
            private_namespace(w, &self.namespace, body);
        } else {
            namespace(w, &self.namespace, body);
        }
    }
}

impl Display for Helpers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scope == Scope::Global {
            f.write_str("::")?;
        }
        f.write_str(&self.namespace)
    }
}

fn namespace_of(prefix: &str, owner: &str) -> String {
    let words = owner.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    words.fold(prefix.to_owned(), |tag, word| tag + "_" + word)
}

/// Writes `body` in a namespace that only this translation unit sees.
pub(super) fn private_namespace(w: &mut Writer, name: &str, body: impl FnOnce(&mut Writer)) {
    w.line(format_args!("namespace {{\nnamespace {name} {{"));
    body(w);
    w.line(format_args!("}} // namespace {name}\n}} // namespace\n"));
}

/// An empty line ends a helper unless an indented one follows.
fn paragraphs() -> Vec<&'static str> {
    let mut all = Vec::new();
    for file in FILES {
        let gaps = memmem::find_iter(file.as_bytes(), "\n\n").map(|at| at + 2);
        let mut start = 0;
        for end in gaps.filter(|&end| !file[end..].starts_with(' ')) {
            all.push(&file[std::mem::replace(&mut start, end)..end - 1]);
        }
        all.push(&file[start..]);
    }
    all
}

/// On each outermost line, the name before the parameters, the bases, the body or the value.
fn declared(helper: &str) -> impl Iterator<Item = &str> {
    helper.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| {
        let end = line.find(" : ").into_iter().chain(line.find(['(', '{', '=', ';'])).min()?;
        line[..end].trim_end().rsplit(is_no_name).next().filter(|name| !name.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::catalogue::used;

    #[test]
    fn code_gets_what_it_names_after_what_that_needs() {
        let (helpers, mut w) = (Helpers::for_source("::a::B"), Writer::new(INDENT));
        helpers.provide(&mut w, |w| w.line(" _ods::readTypeGroups(tdr_a_B::isSame(x));"));
        let text = w.finish();
        let names: Vec<_> = declared(&text).skip(2).collect();
        assert_eq!(names, ["Parser", "TypeGroups", "readTypeGroups", "isSame"]);
    }

    #[test]
    fn every_helper_has_a_name_of_its_own_and_follows_those_it_uses() {
        let mut later = FxHashSet::default();
        for helper in paragraphs().into_iter().rev() {
            let names: FxHashSet<_> = declared(helper).collect();
            assert!(!names.is_empty() && names.is_disjoint(&later), "{helper}");
            assert_eq!(used(helper).find(|word| later.contains(word)), None, "{helper}");
            later.extend(names);
        }
    }
}
