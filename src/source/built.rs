//! The `.td` files that a build of MLIR makes, and that a checkout of LLVM therefore lacks.

use std::path::Path;

use super::{Fetched, FileLookup};

const OF_LINALG: &str = "mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yamlgen.td";

/// A file that the generator `directive-decl` makes.
pub(crate) struct ClauseFile {
    /// As it is included.
    pub name: &'static str,
    /// The generator's input, from the top of a checkout.
    pub source: &'static str,
    pub dialect: &'static str,
}

pub(crate) const CLAUSE_FILES: [ClauseFile; 2] = [
    ClauseFile {
        name: "mlir/Dialect/OpenMP/OmpCommon.td",
        source: "llvm/include/llvm/Frontend/OpenMP/OMP.td",
        dialect: "OpenMP",
    },
    ClauseFile {
        name: "mlir/Dialect/OpenACC/AccCommon.td",
        source: "llvm/include/llvm/Frontend/OpenACC/ACC.td",
        dialect: "OpenACC",
    },
];

/// Whether an include names one of these files.
pub(crate) fn is_built(name: &str) -> bool {
    name == OF_LINALG || CLAUSE_FILES.iter().any(|file| file.name == name)
}

/// How to get the file `name`, which is in none of the folders. Other files get no hint.
pub(crate) fn hints_for_built<'a>(
    name: &str,
    mut folders: impl Iterator<Item = &'a Path>,
    lookup: &dyn FileLookup,
) -> Vec<String> {
    if !is_built(name) {
        return Vec::new();
    }
    let mut hints = vec![
        "a build of MLIR makes this file, so a checkout of LLVM lacks it".to_owned(),
        "add `tools/mlir/include` of an LLVM build, or `include` of an installed MLIR, to the \
         include folders"
            .to_owned(),
    ];
    let Some(file) = CLAUSE_FILES.iter().find(|file| file.name == name) else { return hints };
    // In a checkout, the folder is `mlir/include`.
    let in_checkout = folders.find_map(|folder| {
        let plainly =
            folder.parent().and_then(Path::parent).filter(|_| folder.ends_with("mlir/include"));
        let source = plainly.map_or_else(|| folder.join("../.."), Path::to_owned).join(file.source);
        let output = folder.join(name);
        let has_place = !lookup.list(output.parent()?).is_empty();
        (has_place && lookup.read(&source).is_ok()).then_some((source, output))
    });
    if let Some((source, output)) = in_checkout {
        hints.push(format!(
            "or make it: `tdr gen directive-decl {} --directives-dialect {} -o {}`",
            shell_word(&source),
            file.dialect,
            shell_word(&output)
        ));
        if Fetched::store().is_some_and(|store| output.starts_with(store)) {
            hints.push("or run `tdr fetch` again, which adds it to this folder".to_owned());
        }
    }
    hints
}

fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = |it: char| it.is_alphanumeric() || "/._-+:".contains(it);
    match text.chars().all(is_plain) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
