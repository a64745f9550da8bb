//! The import rule of `docs/architecture.md`, held on the text of `src`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// The modules of each layer, and the others that they may name beside [`BASE`]. `cli` may name all.
const LAYERS: &[(&str, &str)] = &[
    (BASE, ""),
    ("syntax", ""),
    ("format", "syntax"),
    ("records", "syntax"),
    ("eval", "syntax records"),
    ("loader", "syntax records eval"),
    ("ods", "syntax records loader"),
    ("project", "syntax format records loader ods"),
    ("fix", "syntax format loader ods project"),
    ("document", ""),
    ("generate", "records loader ods document"),
    ("diff", "records loader ods project document generate"),
    ("upgrade", "syntax records loader ods project fix document generate diff"),
    ("view", "syntax records ods document generate diff upgrade"),
    ("ide", "syntax format records eval loader ods project fix generate view"),
    ("fuzzing", "records loader"),
];
const BASE: &str = "source diagnostic limits order threads";
const CRATES_OF_CLI: [&str; 5] = ["clap", "clap_complete", "indicatif", "lsp_server", "lsp_types"];

struct Module {
    /// From the crate's root, such as `["ods", "op"]`.
    path: Vec<String>,
    /// Without comment lines and unit tests.
    code: String,
}

fn modules(folder: &Path, parent: &[String], found: &mut Vec<Module>) {
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let mut path = parent.to_vec();
        let name = file.file_stem().unwrap().to_str().unwrap();
        path.extend((!["mod", "lib"].contains(&name)).then(|| name.to_owned()));
        if file.is_dir() && name != "bin" {
            modules(&file, &path, found);
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
            let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
            found.push(Module { path, code: code.join("\n") });
        }
    }
}

/// All modules but the crate's root.
fn source() -> Vec<Module> {
    let mut all = Vec::new();
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut all);
    all.retain(|module| !module.path.is_empty());
    all
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Reads a path or a tree such as `a::{b, c::d}` from the start of `text`, and gives the rest.
fn read_tree<'t>(text: &'t str, mut path: Vec<String>, found: &mut Vec<Vec<String>>) -> &'t str {
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = read_tree(rest.trim_start(), path.clone(), found);
            rest = rest.trim_start_matches(|it| it != ',' && it != '}').trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let (word, rest) = text.split_at(text.find(|it| !is_in_word(it)).unwrap_or(text.len()));
    match word {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        _ => path.push(word.to_owned()),
    }
    if let Some(rest) = rest.strip_prefix("::") {
        return read_tree(rest, path, found);
    }
    found.push(path);
    rest
}

impl Module {
    /// Where a path starts with this word.
    fn paths_from(&self, word: &str) -> Vec<&str> {
        let starts = self.code.match_indices(word).map(|(at, _)| self.code.split_at(at));
        let is_start = |before: &str| !before.ends_with(|it| is_in_word(it) || it == ':');
        let paths = starts
            .filter(|(before, path)| is_start(before) && path[word.len()..].starts_with("::"));
        paths.map(|(_, path)| path).collect()
    }

    /// All that it names through `crate` or `super`, from the crate's root.
    fn imports(&self) -> Vec<Vec<String>> {
        let mut found = Vec::new();
        for text in [self.paths_from("crate"), self.paths_from("super")].concat() {
            read_tree(text, self.path.clone(), &mut found);
        }
        found
    }
}

#[test]
fn paths_are_read_from_trees_and_expressions() {
    let code = "use crate::{ods::{Op as O, select}, Error};\nlet x = super::super::eval::run(1);";
    let module = Module { path: vec!["view".into(), "op".into()], code: code.into() };
    let imports = Vec::from_iter(module.imports().iter().map(|path| path.join("::")));
    assert_eq!(imports, ["ods::Op", "ods::select", "Error", "eval::run"]);
}

#[test]
fn a_layer_names_only_the_layers_that_it_may() {
    let all = source();
    let mut faults = BTreeSet::new();
    for module in all.iter().filter(|module| module.path[0] != "cli") {
        let top = &module.path[0];
        let layer = LAYERS.iter().find(|layer| layer.0.split(' ').any(|name| name == top));
        let (own, others) = layer.unwrap_or_else(|| panic!("`{top}` is in no layer"));
        let allowed = format!("{BASE} {own} {others}");
        for import in module.imports() {
            // A name that the crate's root exports is no layer, so it is a fault too.
            let named = &import[0];
            if allowed.split(' ').all(|name| name != named) {
                faults.insert(format!("{} names {named}", module.path.join("::")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_command_line_knows_its_crates() {
    for module in source().iter().filter(|module| module.path[0] != "cli") {
        for name in CRATES_OF_CLI {
            assert!(module.paths_from(name).is_empty(), "{} names {name}", module.path.join("::"));
        }
    }
}

#[test]
fn no_two_siblings_import_each_other() {
    let mut edges = BTreeSet::new();
    for module in source().iter().filter(|module| module.path.len() > 1) {
        let (name, parent) = module.path.split_last().unwrap();
        for import in module.imports() {
            if let Some([sibling, ..]) = import.strip_prefix(parent) {
                edges.insert((parent.join("::"), name.clone(), sibling.clone()));
            }
        }
    }
    let pairs = edges.iter().filter(|(parent, one, other)| {
        one < other && edges.contains(&(parent.clone(), other.clone(), one.clone()))
    });
    let pairs =
        Vec::from_iter(pairs.map(|(parent, one, other)| format!("{parent}::{{{one}, {other}}}")));
    assert!(pairs.is_empty(), "{pairs:#?}");
}
