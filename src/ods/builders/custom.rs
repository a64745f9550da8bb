//! Custom builders, and the C++ parameters that they and interface methods take.

use crate::diagnostic::Diagnostic;
use crate::ods::Part;
use crate::ods::reading::accessors::Fields;
use crate::ods::reading::field_types::error_as;
use crate::ods::text::naming::label;
use crate::records::{Dag, DagArg, Record};

/// A parameter of a C++ function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter<'r> {
    /// The type.
    pub cpp_type: &'r str,
    /// The name, which may be empty.
    pub name: &'r str,
    /// The default value.
    pub default_value: Option<&'r str>,
    /// The part of the op that a generated builder takes through it.
    pub part: Option<Part>,
}

impl<'r> Parameter<'r> {
    pub(crate) fn new(cpp_type: &'r str, name: &'r str) -> Self {
        Parameter { cpp_type, name, default_value: None, part: None }
    }

    /// Reads `"type":$name` or `CArg<"type", "default">:$name`, or a def with the fields of `CArg`.
    fn read(arg: DagArg<'r>) -> Option<Self> {
        let name = arg.name.unwrap_or("");
        if let Some(cpp_type) = arg.value.as_str() {
            return Some(Parameter::new(cpp_type, name));
        }
        let record = arg.value.as_def()?;
        let default_value = record.code("defaultValue");
        Some(Parameter { default_value, ..Parameter::new(record.read("type")?, name) })
    }
}

/// A `build` method that the `.td` file adds to the generated ones.
#[derive(Clone, Debug)]
pub struct Builder<'r> {
    record: Record<'r>,
    parameters: Vec<Parameter<'r>>,
}

impl<'r> Builder<'r> {
    /// Reads a builder of an op, an attribute or a type.
    pub(crate) fn read(record: Record<'r>) -> Result<Self, Diagnostic> {
        let dag: Dag = record.get("dagParams")?;
        if dag.operator().as_def().map(Record::name) != Some("ins") {
            return Err(record.error("a builder's parameters must be written as `(ins ...)`"));
        }
        let mut parameters: Vec<Parameter> = Vec::new();
        for (index, arg) in dag.args().enumerate() {
            let name = || label(index, arg.name.unwrap_or(""));
            let parameter = Parameter::read(arg).ok_or_else(|| {
                let (name, value) = (name(), arg.value.brief());
                record
                    .error(format!("builder parameter {name} is {value}, which is no C++ type"))
                    .with_hint("write the type as a string, or as `CArg<\"type\", \"default\">`")
            })?;
            if let Some(error) = arg.value.as_def().and_then(|def| error_as("CArg", def)) {
                return Err(error);
            }
            let follows_default = parameters.last().is_some_and(|p| p.default_value.is_some());
            if follows_default && parameter.default_value.is_none() {
                let name = name();
                return Err(record.error(format!(
                    "builder parameter {name} needs a default, because the one before it has one"
                )));
            }
            parameters.push(parameter);
        }
        Ok(Builder { record, parameters })
    }

    /// The def, for its place and for fields that have no method here.
    pub fn record(&self) -> Record<'r> {
        self.record
    }

    /// The parameters, without those that every builder takes.
    pub fn parameters(&self) -> &[Parameter<'r>] {
        &self.parameters
    }

    /// The C++ body. A builder without one is only declared.
    pub fn body(&self) -> Option<&'r str> {
        Some(self.record.text("body")).filter(|body| !body.is_empty())
    }

    /// Why the builder is deprecated, if it is.
    pub fn deprecation(&self) -> Option<&'r str> {
        self.record.code("odsCppDeprecated")
    }
}
