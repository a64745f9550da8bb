//! The files that are generated from the document's types. These tests fail while one is stale,
//! and `BLESS=1` rewrites it. The others are made from the JSON Schema.

mod manual;
mod python;

use std::borrow::Cow;
use std::path::Path;
use std::{env, fs};

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::{Document, Newer, OpDocument};

const ORIGIN: &str = "Generated from src/document by `BLESS=1 cargo test --lib document`.";

/// The schema describes what this release writes, so a newer key is like any other.
impl<T: JsonSchema> JsonSchema for Newer<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// The schema of each type by its name, each before those that it uses.
fn definitions() -> Map<String, Value> {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    generator.subschema_for::<Document>();
    generator.subschema_for::<OpDocument>();
    let mut definitions = generator.take_definitions(true);
    definitions.values_mut().for_each(close_objects);
    definitions
}

/// serde's own `deny_unknown_fields` would make the reader refuse them too.
fn close_objects(schema: &mut Value) {
    if schema.get("properties").is_some() {
        schema["additionalProperties"] = false.into();
    }
    let forms = schema.get_mut("anyOf").and_then(Value::as_array_mut);
    forms.into_iter().flatten().for_each(close_objects);
}

/// The type of a key's value.
enum Shape<'a> {
    /// `string`, `integer` or `boolean`.
    Scalar(&'a str),
    Named(&'a str),
    List(Box<Shape<'a>>),
    Map(Box<Shape<'a>>),
    Nullable(Box<Shape<'a>>),
}

fn shape(schema: &Value) -> Shape<'_> {
    if let Some(reference) = schema["$ref"].as_str() {
        return Shape::Named(reference.trim_start_matches("#/$defs/"));
    }
    if let Some(forms) = schema.get("anyOf") {
        return Shape::Nullable(shape(&forms[0]).into());
    }
    let ty = &schema["type"];
    let plain = match ty.as_str().or(ty[0].as_str()).unwrap() {
        "array" => Shape::List(shape(&schema["items"]).into()),
        "object" => Shape::Map(shape(&schema["additionalProperties"]).into()),
        scalar => Shape::Scalar(scalar),
    };
    if ty.is_array() { Shape::Nullable(plain.into()) } else { plain }
}

/// The doc comment of a type or a field.
fn comment(schema: &Value) -> &str {
    schema["description"].as_str().unwrap()
}

fn hold(file: &str, make: impl FnOnce(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let found = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let wanted = make(&found);
    if env::var_os("BLESS").is_some() {
        fs::write(path, wanted).unwrap();
    } else {
        assert!(found == wanted, "{file} is stale. {ORIGIN}");
    }
}

#[test]
fn the_schema_is_fresh() {
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": ORIGIN,
        "title": "tdr ops --json, and tdr eval --op OP --json",
        "description": "Every key that this release of tdr prints.",
        "if": {"required": ["ops"]},
        "then": {"$ref": "#/$defs/Model"},
        "else": {"$ref": "#/$defs/OpDocument"},
        "$defs": definitions(),
    });
    hold("schema/ops.schema.json", |_| format!("{schema:#}\n"));
}

#[test]
fn the_python_classes_are_fresh() {
    hold("python/tdr/model.py", |_| python::module(&definitions()));
}

#[test]
fn the_manual_is_fresh() {
    hold("docs/json.md", |page| manual::with_keys(page, &definitions()));
}
