//! The result, name and parameters of a C++ function.

use smallvec::SmallVec;

use crate::ods::Parameter;
use crate::ods::builders::covering::Calls;

const USUAL_LENGTH: usize = 256;

/// A parameter. Its name may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub ty: String,
    pub name: String,
    pub default: Option<String>,
}

impl Param {
    pub fn new(ty: impl Into<String>, name: impl Into<String>) -> Self {
        Param { ty: ty.into(), name: name.into(), default: None }
    }

    pub fn with_default(self, default: impl Into<String>) -> Self {
        Param { default: Some(default.into()), ..self }
    }
}

impl From<&Parameter<'_>> for Param {
    fn from(given: &Parameter) -> Self {
        Param {
            default: given.default_value.map(str::to_owned),
            ..Param::new(given.cpp_type, given.name)
        }
    }
}

/// All parts share one string, since an op has hundreds of parameters.
#[derive(Clone, Debug, Default)]
pub(super) struct Signature {
    text: String,
    name_start: usize,
    name_end: usize,
    /// For each parameter, where its type, name and default start, and where it ends.
    params: SmallVec<[[u32; 4]; 8]>,
}

impl Signature {
    pub fn new(returns: &str, name: &str) -> Self {
        let mut text = String::with_capacity(USUAL_LENGTH);
        text.push_str(returns);
        text.push_str(name);
        Signature { name_start: returns.len(), name_end: text.len(), text, params: SmallVec::new() }
    }

    /// An empty `default` is none.
    pub fn add(&mut self, ty: &str, name: &str, default: &str) {
        let start = self.text.len() as u32;
        let [name, default, end] = [ty, name, default].map(|part| {
            self.text.push_str(part);
            self.text.len() as u32
        });
        self.params.push([start, name, default, end]);
    }

    /// Empty for constructors, destructors and conversions.
    pub fn returns(&self) -> &str {
        &self.text[..self.name_start]
    }

    pub fn name(&self) -> &str {
        &self.text[self.name_start..self.name_end]
    }

    fn part(&self, start: u32, end: u32) -> &str {
        &self.text[start as usize..end as usize]
    }

    /// The type of each parameter, and whether it has a default.
    pub fn types(&self) -> impl ExactSizeIterator<Item = (&str, bool)> {
        self.params.iter().map(|&[ty, name, default, end]| (self.part(ty, name), default < end))
    }

    /// Whether it takes every call of `other`. Types are compared as they are spelled.
    pub fn covers(&self, other: &Signature) -> bool {
        let mut own = self.types();
        self.name() == other.name()
            && other.types().all(|(theirs, _)| own.next().is_some_and(|(ours, _)| ours == theirs))
            && own.next().is_none_or(|(_, has_default)| has_default)
    }

    pub fn calls(&self) -> Calls {
        Calls::new(self.name(), self.types())
    }

    /// `owner` is the class to qualify the name with, or empty.
    pub fn write(&self, out: &mut String, owner: &str, with_defaults: bool) {
        push_type(out, self.returns());
        if !owner.is_empty() {
            out.push_str(owner);
            out.push_str("::");
        }
        out.push_str(self.name());
        out.push('(');
        for (index, &[ty, name, default, end]) in self.params.iter().enumerate() {
            if index > 0 {
                out.push_str(", ");
            }
            if name == default {
                out.push_str(self.part(ty, name));
            } else {
                push_type(out, self.part(ty, name));
                out.push_str(self.part(name, default));
            }
            if with_defaults && default < end {
                out.push_str(" = ");
                out.push_str(self.part(default, end));
            }
        }
        out.push(')');
    }
}

/// Adds a type, and the space that a name after it needs.
pub(super) fn push_type(out: &mut String, ty: &str) {
    out.push_str(ty);
    if !matches!(ty.as_bytes().last(), None | Some(b'&' | b'*' | b' ')) {
        out.push(' ');
    }
}
