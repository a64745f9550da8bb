//! The parameters of an attribute or type.

use rustc_hash::FxHashSet;

use super::Kind;
use crate::diagnostic::Diagnostic;
use crate::ods::reading::accessors::Fields;
use crate::ods::reading::field_types;
use crate::ods::text::naming::{getter, label};
use crate::ods::{Constraint, Dialect, Enum, enums};
use crate::records::{Dag, Record};

/// One entry of `parameters`: a C++ type in a string, or a def that has a `cppType`.
#[derive(Clone, Copy, Debug)]
pub struct Parameter<'r> {
    pub(crate) name: &'r str,
    pub(crate) cpp_type: &'r str,
    pub(crate) is_self_type: bool,
    record: Option<Record<'r>>,
}

/// A name or a type that is missing is empty.
pub(super) fn read_all<'r>(
    owner: Record<'r>,
    kind: Kind,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Parameter<'r>> {
    let error = |label: &str, fault: &str| {
        let error = owner.error(format!("parameter {label} of `{}` {fault}", owner.name()));
        owner.field("parameters").into_iter().fold(error, |error, field| {
            error.with_step("the parameters are listed here", field.location())
        })
    };
    // Releases without `APIntParameter` accept a plain `APInt`.
    let refuses_raw_ap_int =
        owner.flag("genStorageClass") && owner.records().class("APIntParameter").is_some();
    // Where the user writes all the C++, the parameters only say that there is a storage class.
    let is_used = ["genStorageClass", "genAccessors", "genVerifyDecl"].map(|it| owner.flag(it));
    let is_used = is_used.contains(&true) || !owner.flag("skipDefaultBuilders");
    let mut names = FxHashSet::default();
    let mut parameters = Vec::new();
    let dag = owner.get("parameters").map_err(|error| errors.push(error));
    for (index, arg) in dag.into_iter().flat_map(Dag::args).enumerate() {
        let (name, record) = (arg.name.unwrap_or(""), arg.value.as_def());
        let error = |fault: &str| error(&label(index, name), fault);
        let written = arg.value.as_str().or_else(|| record?.read("cppType"));
        let is_self_type =
            kind == Kind::Attr && record.is_some_and(|it| it.is_a("AttributeSelfTypeParameter"));
        let parameter = Parameter { name, cpp_type: written.unwrap_or(""), is_self_type, record };
        if name.is_empty() {
            errors.push(error("has no name"));
        } else if !names.insert(name) && is_used {
            errors.push(error("is listed twice"));
        } else if written.is_none() && is_used {
            let hint = "write the type as a string, or as `AttrOrTypeParameter<\"type\", \"\">`";
            let fault = format!("is {}, which has no C++ type", arg.value.brief());
            errors.push(error(&fault).with_hint(hint));
        } else if refuses_raw_ap_int
            && is_ap_int(parameter.cpp_type)
            && parameter.comparator().is_none()
        {
            let error = error("is an `APInt`, whose `==` asserts that the widths are equal");
            errors.push(error.with_hint("use `APIntParameter`, or set a `comparator`"));
        }
        errors.extend(record.and_then(|it| field_types::error_as("AttrOrTypeParameter", it)));
        parameters.push(parameter);
    }
    parameters
}

fn is_ap_int(cpp_type: &str) -> bool {
    let words = cpp_type.split([' ', ':', '&']);
    words.filter(|word| !["", "const", "llvm", "mlir"].contains(word)).eq(["APInt"])
}

impl<'r> Parameter<'r> {
    fn code(self, field: &str) -> Option<&'r str> {
        self.record?.code(field)
    }

    /// The def, unless the parameter is written as a string.
    pub fn record(self) -> Option<Record<'r>> {
        self.record
    }

    /// The name without its `$`.
    pub fn name(self) -> &'r str {
        self.name
    }

    /// The C++ type that builders take.
    pub fn cpp_type(self) -> &'r str {
        self.cpp_type
    }

    /// Whether it is the type that follows an attribute after a colon.
    pub fn is_self_type(self) -> bool {
        self.is_self_type
    }

    /// The one-line description, which may be empty.
    pub fn summary(self) -> &'r str {
        self.code("summary").unwrap_or("")
    }

    /// What documentation shows for its value in the IR.
    pub fn syntax(self) -> Option<&'r str> {
        self.code("syntax")
    }

    /// The name of the method that gives its value.
    pub fn accessor(self) -> String {
        getter(self.name, "")
    }

    /// The C++ type that the accessor returns.
    pub fn accessor_type(self) -> &'r str {
        self.code("cppAccessorType").unwrap_or(self.cpp_type)
    }

    /// The C++ type that owns a parsed value, such as `std::string` for `StringRef`.
    pub fn storage_type(self) -> &'r str {
        self.code("cppStorageType").unwrap_or(self.cpp_type)
    }

    /// The C++ that turns `$_self` of the storage type into the parameter's type.
    pub fn convert_from_storage(self) -> &'r str {
        self.code("convertFromStorage").unwrap_or("$_self")
    }

    /// The C++ that copies `$_self` to `$_dst` with `$_allocator`.
    pub fn allocator(self) -> Option<&'r str> {
        self.code("allocator")
    }

    /// The C++ that tells whether `$_lhs` and `$_rhs` are equal.
    pub fn comparator(self) -> Option<&'r str> {
        self.code("comparator")
    }

    /// The C++ that reads a value from `$_parser`.
    pub fn parser(self) -> Option<&'r str> {
        self.code("parser")
    }

    /// Whether its parser is the one that ODS has for the parameters of an enum.
    pub(crate) fn has_parser_of_enum(self) -> bool {
        self.is_enum() && self.parser().is_some_and(|code| code.contains("(enumKeyword)"))
    }

    /// Whether the user's C++ decides which text gives which value.
    pub(crate) fn is_parsed_by_hand(self) -> bool {
        let is_converted =
            self.storage_type() != self.cpp_type && self.convert_from_storage() != "$_self";
        is_converted || self.parser().is_some() && !self.has_parser_of_enum()
    }

    /// The C++ that writes `$_self` to `$_printer`.
    pub fn printer(self) -> Option<&'r str> {
        self.code("printer")
    }

    /// The C++ value that it has when the IR leaves it out.
    pub fn default_value(self) -> Option<&'r str> {
        self.code("defaultValue")
    }

    /// Whether the IR may leave it out.
    pub fn is_optional(self) -> bool {
        self.default_value().is_some()
    }

    /// Whether it is an `EnumParameter`.
    pub fn is_enum(self) -> bool {
        self.record.is_some_and(|record| record.is_a("EnumParameter"))
    }

    /// The enum of an `EnumAttrParameter`. A `struct` has its bare value in place of the attribute.
    pub fn wrapped_enum(self) -> Option<Enum<'r>> {
        self.record.filter(|record| record.is_a("EnumAttrParameter")).and_then(enums::held_by)
    }

    /// What its value must satisfy, if it is given as a constraint such as `I32`.
    pub fn constraint(self) -> Option<Constraint<'r>> {
        self.record.filter(|record| record.is_a("Constraint")).map(Constraint::new)
    }

    /// The dialect that its value belongs to, if it is an attribute or type of one.
    pub fn dialect(self) -> Option<Dialect<'r>> {
        self.record?.def("dialect").map(Dialect::new)
    }
}
