//! The tables of keys that end docs/json.md.

use serde_json::{Map, Value};

use super::{ORIGIN, Shape, comment, shape};

/// The page with all that follows its marker written anew.
pub(super) fn with_keys(page: &str, definitions: &Map<String, Value>) -> String {
    let marker = format!("<!-- The rest of this page: {ORIGIN} -->\n");
    let mut text =
        page.split_once(&marker).expect("the page has the marker").0.to_owned() + &marker;
    // The page's own text explains these two.
    let types = definitions.iter().filter(|(name, _)| *name != "OpDocument" && *name != "Argument");
    for (name, schema) in types {
        text += &format!("\n### {name}\n\n{}\n\n", comment(schema));
        if let Some(words) = schema["enum"].as_array() {
            let words = Vec::from_iter(words.iter().filter_map(Value::as_str));
            text += &format!("One of `{}`.\n", words.join("`, `"));
            continue;
        }
        text += "| Key | Type | Value |\n|---|---|---|\n";
        for (key, value) in schema["properties"].as_object().unwrap() {
            let is_required = schema["required"].as_array().unwrap().iter().any(|it| it == key);
            let ty = match shape(value) {
                Shape::Nullable(inner) if !is_required => in_words(&inner) + ", if it applies",
                shape => in_words(&shape),
            };
            text += &format!("| `{key}` | {ty} | {} |\n", comment(value).replace('\n', " "));
        }
    }
    text
}

fn in_words(shape: &Shape) -> String {
    match shape {
        Shape::Scalar(name) => name.to_string(),
        Shape::Named("Argument") => "[argument](#structures)".to_owned(),
        Shape::Named(name) => format!("[{name}](#{})", name.to_lowercase()),
        Shape::List(item) => format!("list of {}", in_words(item)),
        Shape::Map(item) => format!("map to {}", in_words(item)),
        Shape::Nullable(inner) => format!("{} or `null`", in_words(inner)),
    }
}
