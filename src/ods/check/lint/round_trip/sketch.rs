//! A [`Sketch`] is the format of an op, attribute or type, reduced to which text it prints when, and
//! how its parser recognizes that text.

use crate::ods::attr_type::short_cpp_name;
use crate::ods::format::is_keyword;

#[derive(Default)]
pub(super) struct Sketch<'r> {
    /// What the text starts with: `shop.open`, `#shop.till`.
    pub name: String,
    pub nodes: Vec<Node<'r>>,
    pub parts: Vec<Part>,
    /// How many elements the format has at every depth.
    pub size: usize,
    /// What may come after the text.
    pub followers: &'static [&'static str],
    /// Whether C++ that we cannot read may refuse empty lists, or one part without another.
    pub is_verified: bool,
}

/// Something that a value may lack: an optional argument or parameter, or a list's elements.
pub(super) struct Part {
    /// As a message calls it.
    pub name: String,
    /// Whether every sample has it.
    pub is_held: bool,
    /// Whether it is a list, and nothing shows that the author means it to be empty at times.
    pub is_seldom_absent: bool,
    /// Whether it is the entries of a dictionary, whose absence goes without saying.
    pub is_dictionary: bool,
}

pub(super) enum Node<'r> {
    Literal(Word<'r>),
    Value(Value<'r>),
    /// A unit that is not printed, which the parser sets when it gets here.
    Flag(usize),
    Group(Group<'r>),
    /// An `oilist`: each clause, with the separator that stands before it unless it comes first.
    Clauses(Vec<(Option<Word<'r>>, Group<'r>)>),
    /// `params`: the values that are present, between commas.
    Params(Vec<Value<'r>>),
}

#[derive(Clone, Copy)]
pub(super) struct Word<'r> {
    pub text: &'r str,
    pub has_space: bool,
}

pub(super) struct Value<'r> {
    /// As a message calls it.
    pub name: String,
    /// How it might be printed. Text that only C++ knows starts with `$`.
    pub sample: String,
    pub has_space: bool,
    /// The parts that its text holds.
    pub parts: Vec<usize>,
    /// Whether it has text even without any of them.
    pub is_always_printed: bool,
    pub reader: Reader<'r>,
    /// Whether its parser goes on after a comma.
    pub is_list: bool,
    pub dictionary: Option<Dictionary>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dictionary {
    Attributes,
    Properties,
    /// A custom directive that takes `attr-dict` and nothing else.
    ByHand,
}

pub(super) struct Group<'r> {
    /// The printer takes `then` if one of these is present, or the reverse if `is_inverted`.
    pub anchor: Vec<usize>,
    pub is_inverted: bool,
    /// The parser takes `then` if it finds the first node.
    pub then: Vec<Node<'r>>,
    pub otherwise: Vec<Node<'r>>,
}

/// How a value's parser learns whether the value is there.
pub(super) enum Reader<'r> {
    /// It insists on one.
    Required,
    /// It looks for a token that starts with one of these.
    Prefixes(&'static [&'static str]),
    /// It looks for one of these words, or a string.
    Cases(Vec<&'r str>),
    /// It looks for one of these words.
    Keywords(Vec<&'r str>),
    AnyKeyword,
    AnyType,
    AnyAttribute,
    /// It looks for the full form of an attribute that is printed in short.
    FullForm,
    /// It is the user's C++, which is trusted.
    ByHand,
}

impl Sketch<'_> {
    pub fn add_part(&mut self, name: String, is_held: bool, is_seldom_absent: bool) -> usize {
        self.parts.push(Part { name, is_held, is_seldom_absent, is_dictionary: false });
        self.parts.len() - 1
    }

    /// Leaves out the samples with a list that is seldom empty.
    pub fn keep_usual_samples(&mut self) {
        self.parts.iter_mut().for_each(|part| part.is_held |= part.is_seldom_absent);
    }

    /// The parts in which samples differ.
    pub fn free_parts(&self) -> Vec<usize> {
        (0..self.parts.len()).filter(|&part| !self.parts[part].is_held).collect()
    }
}

impl Value<'_> {
    /// A value that is always there.
    pub fn new(name: String, sample: impl Into<String>) -> Self {
        Value {
            name,
            sample: sample.into(),
            has_space: true,
            parts: Vec::new(),
            is_always_printed: true,
            reader: Reader::Required,
            is_list: false,
            dictionary: None,
        }
    }

    /// Makes it print only if `part` is present, if there is such a part.
    pub fn only_with(self, part: Option<usize>) -> Self {
        Value { parts: part.into_iter().collect(), is_always_printed: part.is_none(), ..self }
    }
}

impl Reader<'_> {
    /// That of `parseOptionalAttribute`, which has overloads for three classes.
    pub fn of_optional_attribute(class: &str) -> Self {
        match short_cpp_name(class) {
            "ArrayAttr" => Reader::Prefixes(&["["]),
            "StringAttr" => Reader::Prefixes(&["\""]),
            "SymbolRefAttr" => Reader::Prefixes(&["@"]),
            _ => Reader::AnyAttribute,
        }
    }

    /// Whether it would start to read at text that is meant for something else.
    pub fn takes(&self, text: &str) -> bool {
        let token = first_token(text);
        match self {
            Reader::Required | Reader::ByHand => false,
            Reader::Prefixes(prefixes) => {
                token != "->" && prefixes.iter().any(|prefix| token.starts_with(prefix))
            }
            Reader::Cases(cases) => token.starts_with('"') || cases.contains(&token),
            Reader::Keywords(words) => words.contains(&token),
            Reader::AnyKeyword => is_keyword(token),
            Reader::AnyType => starts_type(token),
            Reader::AnyAttribute | Reader::FullForm => starts_attribute(token),
        }
    }
}

/// The keyword or punctuation that `text` starts with, or else its first word.
pub(super) fn first_token(text: &str) -> &str {
    match text.find([' ', '(', '[', '{', '<']) {
        Some(0) => &text[..1],
        end => &text[..end.unwrap_or(text.len())],
    }
}

fn starts_type(token: &str) -> bool {
    const WORDS: &str = "( bf16 complex f16 f32 f64 index memref none tensor tuple vector";
    let width = ["i", "si", "ui"].iter().find_map(|prefix| token.strip_prefix(prefix));
    token.starts_with('!')
        || WORDS.split(' ').any(|word| word == token)
        || width.is_some_and(|width| width.parse::<u32>().is_ok())
}

fn starts_attribute(token: &str) -> bool {
    const WORDS: &str =
        "- [ { affine_map affine_set dense dense_resource false loc sparse true unit";
    token.starts_with(['"', '#', '@', '1'])
        || WORDS.split(' ').any(|word| word == token)
        || starts_type(token)
}

/// How an attribute or type of this C++ class might be printed, if it is one of MLIR's own.
pub(super) fn builtin_sample(class: &str, name: &str) -> Option<String> {
    let sample = match short_cpp_name(class) {
        "StringAttr" => return Some(format!("\"{name}\"")),
        "SymbolRefAttr" | "FlatSymbolRefAttr" => return Some(format!("@{name}")),
        "IntegerAttr" => "1",
        "FloatAttr" => "1.000000e+00",
        "BoolAttr" => "true",
        "UnitAttr" => "unit",
        "ArrayAttr" => "[...]",
        "DictionaryAttr" => "{...}",
        "AffineMapAttr" => "affine_map<...>",
        "ElementsAttr" | "DenseElementsAttr" | "DenseIntElementsAttr" => "dense<...>",
        "Attribute" | "TypedAttr" => "#attr",
        "Type" | "TypeAttr" => "!type",
        class if is_dense_array(class) => "[1]",
        _ => return None,
    };
    Some(sample.to_owned())
}

/// Whether it is `DenseI64ArrayAttr` or the like, whose short form is `[1, 2]`.
pub(super) fn is_dense_array(class: &str) -> bool {
    let element =
        short_cpp_name(class).strip_prefix("Dense").and_then(|it| it.strip_suffix("ArrayAttr"));
    element.is_some_and(|element| !element.is_empty())
}
