//! A lint's doc comment, as users read it.

use super::Lint;

impl Lint {
    /// The lines that come before each example that names `Shop_Dialect` or `Shop_Op`.
    pub const EXAMPLE_PREAMBLE: &'static str = r#"include "mlir/IR/OpBase.td"
def Shop_Dialect : Dialect {
  let name = "shop";
  let useDefaultTypePrinterParser = 1;
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;
"#;

    /// What it finds, in one line.
    pub fn about(&self) -> &'static str {
        self.comment.lines().next().unwrap_or_default().trim().trim_end_matches('.')
    }

    /// What it finds, why that matters, an example and its mended form, in Markdown. Links are
    /// relative to the manual's folder.
    pub fn explanation(&self) -> String {
        let mut lines = self.comment.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        let prose = Vec::from_iter(lines.by_ref().take_while(|&line| line != "```diff")).join("\n");
        let diff = lines.take_while(|&line| line != "```");
        let [faulty, mended] = ['-', '+'].map(|sign| {
            let side = diff.clone().filter_map(|line| line.strip_prefix([' ', sign]));
            format!("```tablegen\n{}\n```\n", Vec::from_iter(side).join("\n"))
        });
        format!("{prose}\n{faulty}\nWrite instead:\n\n{mended}")
    }
}
