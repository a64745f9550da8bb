//! What the bindings take from the package around them.

use super::text::{list, literal};
use crate::generate::binding::Scope;
use crate::generate::writer::Writer;

/// What the bindings import but do not use. Hand-written code beside them may count on these.
pub(super) const CUSTOMARY: [&str; 4] = ["IndexType", "context", "create_operation", "API"];

/// Which project's calling conventions the bindings follow.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Flavor {
    #[default]
    MlirJl,
    Reactant,
    /// Whichever of the two loads the bindings, since their builds pass the same flags.
    Either,
}

impl std::str::FromStr for Flavor {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text {
            "reactant" => Flavor::Reactant,
            "either" => Flavor::Either,
            _ => Flavor::MlirJl,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Host {
    pub flavor: Flavor,
    pub is_external: bool,
}

impl Host {
    pub fn write_imports(self, w: &mut Writer, module: &Scope) {
        let (package, parent) = match (self.is_external, self.flavor) {
            (false, _) => ("...", ".."),
            (true, Flavor::Reactant) => ("Reactant.MLIR.", "Reactant.MLIR."),
            (true, _) => ("MLIR.", "MLIR."),
        };
        let used = ["IR", "Attribute", "Block", "Location", "NamedAttribute", "Region", "Value"];
        let [index_type, context, create_operation, api] = CUSTOMARY;
        let is_reactant = self.flavor == Flavor::Reactant;
        let customary = [index_type, context].into_iter();
        let customary = customary.chain(is_reactant.then_some(create_operation));
        // A function of the same name comes first.
        let imports = used.into_iter().chain(customary.filter(|name| !module.has(name)));
        w.line(format_args!("import {package}IR: {}", list(imports)));
        let mut import = |names| w.line(format_args!("import {parent}Dialects: {names}"));
        match self.flavor {
            Flavor::Reactant => {
                import("operandsegmentsizes, resultsegmentsizes");
                if !module.has(api) {
                    w.line(format_args!("import {package}{api}"));
                }
            }
            Flavor::Either if !self.is_external => {
                import("Dialects, operandsegmentsizes");
                w.line("if Base.isdefined(Dialects, :namedattribute)");
                w.indented(|w| w.line("import ..Dialects: namedattribute"));
                w.block("else", "end", |w| w.line("const namedattribute = NamedAttribute"));
            }
            _ => import("namedattribute, operandsegmentsizes"),
        }
    }

    /// The call that names `value`, and makes an attribute of it if it is none yet.
    pub fn named_attribute(self, name: &str, value: &str) -> String {
        let function = match self.flavor {
            Flavor::Reactant => "NamedAttribute",
            _ => "namedattribute",
        };
        format!("{function}({}, {value})", literal(name))
    }

    pub fn operand_sizes(self, sizes: &str) -> String {
        format!("operandsegmentsizes([{sizes}])")
    }

    pub fn result_sizes(self, sizes: &str) -> String {
        match self.flavor {
            Flavor::Reactant => format!("resultsegmentsizes([{sizes}])"),
            _ => self.named_attribute("result_segment_sizes", &format!("Base.Int32[{sizes}]")),
        }
    }
}
