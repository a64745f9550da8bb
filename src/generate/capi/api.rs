//! The declarations and definitions of a C API, and their layout in the two files.

use indexmap::IndexMap;

use super::settings::Skipped;
use super::shape::declare;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::generate::cpp::doc_comment;
use crate::generate::writer::Writer;
use crate::ods::one_line;

pub(super) struct Api {
    /// What tells it from others in one program.
    pub tag: String,
    pub sections: Vec<Section>,
    pub warnings: Vec<Diagnostic>,
    /// The names that the user leaves out, with whether each has been met.
    skipped: IndexMap<String, bool>,
    /// All that the user could have named.
    names: Vec<String>,
}

/// What belongs to one dialect, enum, attribute or type.
#[derive(Default)]
pub(super) struct Section {
    pub title: String,
    pub summary: String,
    /// C that precedes the declarations of the functions.
    pub declarations: String,
    /// C++ that precedes their definitions.
    pub definitions: String,
    pub functions: Vec<Function>,
}

pub(super) struct Function {
    pub name: String,
    /// Each is a line.
    pub comment: Vec<String>,
    pub returns: String,
    /// Their types and names.
    pub parameters: Vec<(String, String)>,
    pub body: Vec<String>,
}

impl Api {
    pub fn new(tag: String, skipped: &[Skipped]) -> Self {
        let skipped = skipped.iter().flat_map(|it| &it.0).map(|it| (it.clone(), false)).collect();
        Api { tag, sections: Vec::new(), warnings: Vec::new(), skipped, names: Vec::new() }
    }

    /// Whether the user has left out none of these names of one thing.
    pub fn wants(&mut self, names: &[&str]) -> bool {
        let mut is_wanted = true;
        for &name in names {
            self.names.push(name.to_owned());
            if let Some(is_met) = self.skipped.get_mut(name) {
                (*is_met, is_wanted) = (true, false);
            }
        }
        is_wanted
    }

    pub fn warn_of_unknown_names(&mut self) {
        for (name, _) in self.skipped.iter().filter(|(_, is_met)| !**is_met) {
            let warning = Diagnostic::warning(format!("the C API has no `{name}` to leave out"));
            let hint = did_you_mean(name, self.names.iter().map(String::as_str));
            self.warnings.push(warning.with_hints(hint));
        }
    }

    pub fn write_declarations(&self, w: &mut Writer, has_comments: bool) {
        let is_empty = |it: &Section| it.declarations.is_empty() && it.functions.is_empty();
        for section in self.sections.iter().filter(|it| !is_empty(it)) {
            w.blank();
            if has_comments {
                let rule = format!("//==={}===//", "-".repeat(70));
                w.line(&rule);
                comment(w, &section.title);
                comment(w, &section.summary);
                w.line(rule);
                w.blank();
            }
            write_text(w, &section.declarations);
            for function in &section.functions {
                if has_comments {
                    w.blank();
                    function.comment.iter().for_each(|line| comment(w, line));
                }
                function.write_signature(w, "MLIR_CAPI_EXPORTED ", ";");
            }
        }
        w.blank();
    }

    pub fn write_definitions(&self, w: &mut Writer) {
        for section in &self.sections {
            w.blank();
            write_text(w, &section.definitions);
            for function in &section.functions {
                w.blank();
                function.write_signature(w, "", " {");
                w.indented(|w| function.body.iter().for_each(|line| w.line(line)));
                w.line("}");
            }
        }
    }
}

impl Function {
    pub fn new(
        name: String,
        comment: &str,
        returns: &str,
        parameters: &[(&str, &str)],
        result: String,
    ) -> Self {
        Function {
            name,
            comment: vec![comment.to_owned()],
            returns: returns.to_owned(),
            parameters: parameters.iter().map(|&(it, name)| (it.into(), name.into())).collect(),
            body: vec![format!("return {result};")],
        }
    }

    fn write_signature(&self, w: &mut Writer, start: &str, end: &str) {
        let parameters = Vec::from_iter(self.parameters.iter().map(|(it, name)| declare(it, name)));
        let head = format!("{start}{}(", declare(&self.returns, &self.name));
        write_list(w, &head, &parameters, &format!("){end}"));
    }
}

/// Writes the parameters of a function, and starts a new line where one would pass column 100.
pub(super) fn write_list(w: &mut Writer, head: &str, parameters: &[String], tail: &str) {
    let mut line = head.to_owned() + if parameters.is_empty() { "void" } else { "" };
    for (index, parameter) in parameters.iter().enumerate() {
        if line.len() + parameter.len() + tail.len() > 98 {
            w.line(std::mem::replace(&mut line, "    ".to_owned()).trim_end());
        }
        line.extend([parameter.as_str(), if index + 1 < parameters.len() { ", " } else { "" }]);
    }
    w.line(line + tail);
}

/// Writes the user's text as one line, without the characters that compilers warn of in a comment.
pub(super) fn comment(w: &mut Writer, text: &str) {
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    doc_comment(w, &one_line(&text.replace(|c: char| c.is_control() || turns_text(c), " ")));
}

fn write_text(w: &mut Writer, text: &str) {
    if !text.is_empty() {
        w.line(text.trim_end());
    }
}
