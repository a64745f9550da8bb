//! The module `tdr.model`, laid out as `ruff format` would.

use serde_json::{Map, Value};

use super::{ORIGIN, Shape, comment, shape};

const START: &str = r#""""The dialect model, with the names that it has in `tdr ops --json`.

`Records.model` is the way in. Every object is the `dict` of that JSON, and has its keys as
attributes too; `def` is `def_`, and `values` is `values_`. A `structure` is a key of
`Model.structures`. What a def defines has that def as `record`.
"""

from __future__ import annotations

from typing import Any, Literal

from ._links import Conditional, Defined, OpBase, ParameterBase
from ._node import Node, Place
"#;

pub(super) fn module(definitions: &Map<String, Value>) -> String {
    let mut text = format!("# {ORIGIN}\n{START}");
    for (name, schema) in definitions {
        if let Some(words) = schema["enum"].as_array() {
            let words = String::from_iter(words.iter().map(|word| format!("    {word},\n")));
            text += &format!("\n{name} = Literal[\n{words}]\n{}", docstring(schema, ""));
        }
    }
    let mut classes = Vec::from_iter(
        definitions
            .iter()
            .filter(|(name, schema)| schema.get("properties").is_some() && *name != "OpDocument"),
    );
    // A class must come after its base.
    classes.sort_by_key(|(name, _)| definitions.contains_key(base(name)));
    for (name, schema) in classes {
        text += &format!("\n\nclass {name}({}):\n{}\n", base(name), docstring(schema, "    "));
        for (key, schema) in schema["properties"].as_object().unwrap() {
            // One is a keyword, and the other a method of `dict`.
            let underscore = if matches!(key.as_str(), "def" | "values") { "_" } else { "" };
            let (hint, docstring) = (hint(&shape(schema)), docstring(schema, "    "));
            text += &format!("    {key}{underscore}: {hint}\n{docstring}");
        }
    }
    text
}

fn base(class: &str) -> &'static str {
    match class {
        "TypeConstraint" | "AttrConstraint" | "PropConstraint" => "Constraint",
        "DefBuilder" => "Builder",
        "EnumDef" => "Enum",
        "Location" => "Place",
        // These have the ways to the records.
        "Op" => "OpBase",
        "DefParameter" => "ParameterBase",
        "Constraint" | "Trait" => "Conditional",
        "AttrOrTypeDef" | "Dialect" | "Enum" | "Interface" | "Pass" | "Pattern" => "Defined",
        "Decorator" | "Structure" => "Defined",
        _ => "Node",
    }
}

fn hint(shape: &Shape) -> String {
    match shape {
        Shape::Scalar("string") => "str".to_owned(),
        Shape::Scalar("integer") => "int".to_owned(),
        Shape::Scalar("boolean") => "bool".to_owned(),
        Shape::Scalar(other) => panic!("no Python type is chosen for `{other}`"),
        Shape::Named("Argument") => "Any".to_owned(),
        Shape::Named(name) => name.to_string(),
        Shape::List(item) => format!("list[{}]", hint(item)),
        Shape::Map(item) => format!("dict[str, {}]", hint(item)),
        Shape::Nullable(inner) => format!("{} | None", hint(inner)),
    }
}

fn docstring(schema: &Value, indent: &str) -> String {
    let text = comment(schema);
    let text = if text.contains('\n') { format!("{text}\n") } else { text.to_owned() };
    format!("{indent}\"\"\"{}\"\"\"\n", text.replace('\n', &format!("\n{indent}")))
}
