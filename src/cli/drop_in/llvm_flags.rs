//! The flags of LLVM's tools, respelled as those of `tdr gen`.
//!
//! LLVM's tools take one dash or two, `=false` on a switch, and the flags of every generator,
//! whichever one runs.

use std::ffi::{OsStr, OsString};

use clap::{Arg, ArgAction, Command};
use indexmap::IndexSet;

use super::response_file::os_string;
use crate::diagnostic::Diagnostic;
use crate::generate::{self, Generator};

/// Flags that change nothing in tdr's output: those of every LLVM tool, and those of generators
/// that tdr lacks. The ones that end in `=` take a value.
const WITHOUT_EFFECT: &str = "\
    allow-hugo-specific-features asmformat-error-is-fatal color crash-diagnostics-dir= \
    dag-file-location= debug-counter= debug-counter-break-on-last disable-symbolication \
    explain-missing info-output-file= long-string-literals no-open-dag-viewer print-all-options \
    print-debug-counter \
    print-debug-counter-queries print-options rng-seed= sort-timers stats stats-json track-memory \
    treat-scalable-fixed-error-as-warning \
    dialect-opclass-base= \
    llvmir-intrinsics-access-group-regexp= llvmir-intrinsics-alias-analysis-regexp= \
    llvmir-intrinsics-alias-scopes-regexp= llvmir-intrinsics-filter= \
    asmparsernum= asmwriternum= class= combiners= gicombiner-debug-cxxpreds \
    gicombiner-debug-typeinfer gicombiner-stop-after-parse gisel-coverage-file= \
    ignore-fully-defined-operands ignore-non-decodable-operands instr-info-expand-mi-operand-info \
    instrument-coverage instrument-gisel-coverage intrinsic-prefix= match-prefix= omit-comments \
    optimize-match-table register-info-debug sdnode-namespace= specialize-decoders-per-bitwidth \
    suppress-per-hwmode-duplicates= use-fn-table-in-decode-to-mcinst warn-on-skipped-nodes \
    warn-on-skipped-patterns";

/// A command line, cut into flags.
pub(crate) struct Flags(Vec<Word>);

enum Word {
    /// A flag of tdr's, or one that is kept apart, with its value.
    Valued(String, OsString),
    Switch(String, bool),
    /// An input, or something for clap to answer or refuse.
    Other(OsString),
}

impl Flags {
    pub fn read(words: Vec<OsString>, command: &Command) -> Result<Self, Diagnostic> {
        let (mut words, mut read) = (words.into_iter(), Vec::new());
        while let Some(word) = words.next() {
            if word == "--" {
                read.extend(std::iter::once(word).chain(words).map(Word::Other));
                break;
            }
            let Some((written, joined)) = split(&word) else {
                read.push(Word::Other(word));
                continue;
            };
            let name = argument(written, command).and_then(Arg::get_long).unwrap_or(written);
            let missing = || Diagnostic::error(format!("`{}` needs a value", word.display()));
            let mut value = || joined.map(os_string).or_else(|| words.next()).ok_or_else(missing);
            let switch = match joined {
                None | Some(b"" | b"1" | b"true" | b"True" | b"TRUE") => Some(true),
                Some(b"0" | b"false" | b"False" | b"FALSE") => Some(false),
                Some(_) => None,
            };
            match (Kind::of(name, command), switch) {
                (Kind::Valued, _) => match value()? {
                    // An unset variable in a script must not send the output elsewhere.
                    value if value.is_empty() && name == "output" => return Err(missing()),
                    value => read.push(Word::Valued(name.to_owned(), value)),
                },
                (Kind::Switch, Some(is_on)) => read.push(Word::Switch(name.to_owned(), is_on)),
                (Kind::Action, _) if joined.is_none() => {
                    read.push(Word::Valued("generator".to_owned(), name.into()))
                }
                (Kind::Ignored { takes_value: true }, _) => drop(value()?),
                (Kind::Ignored { .. }, Some(_)) => {}
                (Kind::Unknown, _) if name == "h" => read.push(Word::Switch("h".to_owned(), true)),
                (Kind::Unknown, _) => read.push(Word::Other(long(name, joined.map(os_string)))),
                _ => {
                    let takes = if switch.is_some() { "no value" } else { "no such value" };
                    let word = word.display();
                    return Err(Diagnostic::error(format!("`{word}`: this flag takes {takes}")));
                }
            }
        }
        Ok(Flags(read))
    }

    /// Lines for `--help`.
    pub fn renamings() -> String {
        let renamed = generate::flags()
            .filter_map(|flag| Some(format!("  --{:30}--{}\n", flag.alias?, flag.name)));
        let spellings: IndexSet<_> = generate::generators().flat_map(|it| it.spells).collect();
        let apart = spellings.into_iter().map(|(name, own)| {
            let heeders = Vec::from_iter(heeders(name).map(|generator| generator.name));
            format!("  --{name:30}--{own}, only for {}\n", heeders.join(", "))
        });
        renamed.chain(apart).collect()
    }

    pub fn without_effect(command: &Command) -> impl Iterator<Item = &str> {
        let kind = |flag: &str| Kind::of(flag.trim_end_matches('='), command);
        WITHOUT_EFFECT.split(' ').filter(move |flag| matches!(kind(flag), Kind::Ignored { .. }))
    }

    /// The last value of a flag.
    pub fn value(&self, flag: &str) -> Option<&OsStr> {
        self.0.iter().rev().find_map(|word| match word {
            Word::Valued(name, value) if name == flag => Some(value.as_os_str()),
            _ => None,
        })
    }

    pub fn has_switch(&self, names: &[&str]) -> bool {
        self.0.iter().any(|word| matches!(word, Word::Switch(name, _) if names.contains(&&**name)))
    }

    /// The command line for clap, when this generator runs.
    pub fn respell(self, generator: &Generator, command: &Command) -> Vec<OsString> {
        let mut respelled: Vec<(Option<String>, OsString)> =
            vec![(None, command.get_name().into())];
        for word in self.0 {
            let (name, flag) = match word {
                Word::Other(word) => {
                    respelled.push((None, word));
                    continue;
                }
                Word::Switch(name, is_on) => (name.clone(), is_on.then(|| long(&name, None))),
                Word::Valued(name, value) => {
                    let name = match generator.spells.iter().find(|spelling| spelling.0 == name) {
                        Some((_, own)) => own.to_string(),
                        _ if heeders(&name).next().is_some() => continue,
                        _ => name,
                    };
                    let value = if name == "dialect" { last_of_list(&value) } else { value };
                    // An empty value is none, except where it is a value of the option.
                    let counts = !value.is_empty()
                        || generator.flag(&name).is_some_and(|flag| flag.check("").is_ok());
                    (name.clone(), counts.then(|| long(&name, Some(value))))
                }
            };
            if !matches!(argument(&name, command).map(Arg::get_action), Some(ArgAction::Append)) {
                respelled.retain(|earlier| earlier.0.as_ref() != Some(&name));
            }
            respelled.extend(flag.map(|flag| (Some(name), flag)));
        }
        respelled.into_iter().map(|(_, word)| word).collect()
    }
}

enum Kind {
    Valued,
    Switch,
    /// Chooses what to write, whether or not tdr can.
    Action,
    Ignored {
        takes_value: bool,
    },
    Unknown,
}

impl Kind {
    fn of(name: &str, command: &Command) -> Kind {
        let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let mut ignored = WITHOUT_EFFECT.split(' ');
        if let Some(argument) = argument(name, command) {
            if argument.get_action().takes_values() { Kind::Valued } else { Kind::Switch }
        } else if heeders(name).next().is_some() {
            Kind::Valued
        } else if let Some(flag) = ignored.find(|flag| flag.trim_end_matches('=') == name) {
            Kind::Ignored { takes_value: flag.ends_with('=') }
        } else if matches!(name, "help" | "help-hidden" | "help-list" | "help-list-hidden") {
            Kind::Switch
        } else if starts(&["gen-", "print-", "dump-", "verify-", "null-backend"]) {
            Kind::Action
        } else {
            Kind::Unknown
        }
    }
}

/// LLVM's tools make no difference between a long name, a short one and an alias.
fn argument<'c>(name: &str, command: &'c Command) -> Option<&'c Arg> {
    command.get_arguments().find(|it| {
        it.get_long() == Some(name)
            || it.get_short().is_some_and(|short| name.chars().eq([short]))
            || it.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
    })
}

/// The only generators that heed a flag, if it is one that LLVM keeps apart.
fn heeders(name: &str) -> impl Iterator<Item = &'static Generator> {
    generate::generators().filter(move |it| it.spells.iter().any(|spelling| spelling.0 == name))
}

/// The name of a flag, and the value that is joined to it.
fn split(word: &OsStr) -> Option<(&str, Option<&[u8]>)> {
    let word = word.as_encoded_bytes().strip_prefix(b"-").filter(|word| !word.is_empty())?;
    let word = word.strip_prefix(b"-").unwrap_or(word);
    let (name, value) = match (word, memchr::memchr(b'=', word)) {
        ([b'I' | b'D', value @ ..], None | Some(2..)) if !value.is_empty() => {
            (&word[..1], Some(value))
        }
        (_, Some(equals)) => (&word[..equals], Some(&word[equals + 1..])),
        (_, None) => (word, None),
    };
    Some((str::from_utf8(name).ok()?, value))
}

/// To mlir-tblgen, `-dialect=a,b` is `-dialect=a -dialect=b`.
fn last_of_list(list: &OsStr) -> OsString {
    os_string(list.as_encoded_bytes().rsplit(|&byte| byte == b',').next().unwrap_or_default())
}

fn long(name: &str, value: Option<OsString>) -> OsString {
    Vec::from_iter(std::iter::once(format!("--{name}").into()).chain(value)).join("=".as_ref())
}
