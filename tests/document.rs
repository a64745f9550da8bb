//! Reading saved JSON into the types of `tdr::document`.

use serde_json::{Value, json};
use tdr::document::Document;

const OF_67A5111: &str = include_str!("../td-corpus/diff/till.json");
const OF_88A9A1D: &str = include_str!("../td-corpus/diff/store.json");
/// What 67a5111 printed for `T_AllOp` of td-corpus/ods/model/parts.td, which has every kind of part.
const OP_OF_67A5111: &str = include_str!("../td-corpus/diff/all-parts-op.json");

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn read(json: &Value) -> Result<Document, tdr::Diagnostic> {
    Document::from_json("saved.json", &json.to_string())
}

fn oldest_with_every_part() -> Value {
    let (mut document, mut op) = (parse(OF_67A5111), parse(OP_OF_67A5111));
    op.as_object_mut().unwrap().shift_remove("schema_version");
    document["ops"].as_array_mut().unwrap().push(op);
    document
}

/// The JSON pointer of every object.
fn objects(json: &Value, at: &str) -> Vec<String> {
    let inside = |(key, it): (&String, _)| objects(it, &format!("{at}/{key}"));
    match json {
        Value::Object(keys) => keys.iter().flat_map(inside).chain([at.to_owned()]).collect(),
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(it, index)| inside((&index.to_string(), it))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn saved_documents_lose_nothing_and_gain_nothing() {
    for saved in [oldest_with_every_part(), parse(OF_88A9A1D)] {
        assert_eq!(serde_json::to_string(&read(&saved).unwrap()).unwrap(), saved.to_string());
    }
    let op = &read(&parse(OF_88A9A1D)).unwrap().ops[2];
    assert_eq!(
        (&*op.name, *op.has_folder, *op.has_strict_properties),
        ("till.put", Some(true), None)
    );
}

#[test]
fn what_is_written_reads_back() {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus");
    let loader = tdr::Loader::new().include_dir(format!("{corpus}/ods"));
    for file in ["diff/store.td", "ods/model/parts.td", "ods/patterns/json.td"] {
        let loaded = loader.load_model(format!("{corpus}/{file}")).unwrap();
        let read = Document::from_json(file, &loaded.model().to_json().unwrap()).unwrap();
        assert_eq!(read, loaded.model().document().unwrap());
    }
}

#[test]
fn unknown_keys_are_ignored() {
    let mut saved = parse(OF_88A9A1D);
    let plain = read(&saved).unwrap();
    // The keys of these two are data.
    let is_map = |at: &String| at == "/structures" || at.ends_with("/arguments");
    for at in objects(&saved, "").iter().filter(|at| !is_map(at)) {
        saved.pointer_mut(at).unwrap()["surprise"] = json!({"of": ["a newer tdr"]});
    }
    assert_eq!(read(&saved).unwrap(), plain);
}

#[test]
fn every_key_of_the_oldest_document_is_required() {
    let saved = oldest_with_every_part();
    // Which keys a `type_source` has depends on its kind.
    for at in objects(&saved, "").iter().filter(|at| !at.ends_with("type_source")) {
        for key in saved.pointer(at).unwrap().as_object().unwrap().keys() {
            let mut damaged = saved.clone();
            damaged.pointer_mut(at).unwrap().as_object_mut().unwrap().shift_remove(key);
            let error = read(&damaged).expect_err(key);
            assert!(error.message().ends_with(&format!(" `{key}`")), "{at}: {}", error.message());
        }
    }
}

#[test]
fn a_wrong_value_is_reported_at_its_last_character() {
    for (from, to, why) in [
        ("\"has_folder\": true", "\"has_folder\": null", "invalid type: null, expected a boolean"),
        ("\"mnemonic\": \"note\"", "\"mnemonic\": true", "expected a string"),
        ("\"benefit\": 2", "\"benefit\": \"€\"", "invalid type: string \"€\""),
        ("\"arity\": \"single\"", "\"arity\": \"several\"", "unknown variant `several`"),
    ] {
        let text = OF_88A9A1D.replacen(from, to, 1);
        let error = Document::from_json("saved.json", &text).expect_err(to);
        assert!(error.message().contains(why), "{}", error.message());
        let (index, line) = text.lines().enumerate().find(|(_, line)| line.contains(to)).unwrap();
        let column = line.trim_end_matches(',').chars().count();
        let place = error.location().unwrap().to_string();
        assert_eq!(place, format!("saved.json:{}:{column}", index + 1));
    }
}
