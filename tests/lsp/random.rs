//! Every request, at random places in randomly cut files. `SEEDS=a..b` tries others.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::client::{Editor, Folder, position};

const REQUESTS: &[&str] = &[
    "codeAction",
    "completion",
    "definition",
    "documentHighlight",
    "documentSymbol",
    "foldingRange",
    "formatting",
    "hover",
    "inlayHint",
    "prepareRename",
    "rangeFormatting",
    "references",
    "rename",
    "semanticTokens/full",
    "signatureHelp",
];
const TYPED: &[&str] = &[
    "",
    "",
    "",
    "<",
    ">",
    "[",
    "(",
    "{",
    "}",
    "\"",
    "[{",
    "/*",
    "!",
    "$",
    ".",
    "#",
    ",",
    ":",
    ";",
    "é",
    "🥞",
    "\n",
    "let ",
    "def ",
    "include \"",
    "\n#ifdef A\n",
    "\n#endif\n",
    "\\",
];

/// A request may be refused with a reason, but not fail.
pub fn ask_everything(editor: &mut Editor, name: &str, start: &Value, end: &Value) {
    for request in REQUESTS {
        let answer =
            editor.try_ask(&format!("textDocument/{request}"), editor.between(name, start, end));
        if let Ok(answer) = &answer {
            check_shape(request, answer, start);
        }
        if let Some(error) = answer.err().filter(|error| error.code != -32803) {
            panic!(
                "{request} at {start}: {error:?}\n{}\n{:.3000}",
                editor.stderr(),
                editor.text(name)
            );
        }
    }
}

/// What the protocol demands of an answer, beyond its types.
fn check_shape(request: &str, answer: &Value, cursor: &Value) {
    let place = |it: &Value| (it["line"].as_u64().unwrap(), it["character"].as_u64().unwrap());
    let ends = |range: &Value| (place(&range["start"]), place(&range["end"]));
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    match request {
        "completion" => items(&answer["items"]).iter().for_each(|item| {
            let (start, end) = ends(&item["textEdit"]["range"]);
            assert!(start.0 == end.0 && (start..=end).contains(&place(cursor)), "{item}");
        }),
        "documentSymbol" => items(answer).iter().for_each(|symbol| {
            assert!(!symbol["name"].as_str().unwrap().trim().is_empty(), "{symbol}");
            if let Some(name) = symbol.get("selectionRange").map(ends) {
                let whole = ends(&symbol["range"]);
                assert!(whole.0 <= name.0 && name.1 <= whole.1, "{symbol}");
            }
            check_shape(request, &symbol["children"], cursor);
        }),
        "formatting" => {
            let ranges = Vec::from_iter(items(answer).iter().map(|edit| ends(&edit["range"])));
            assert!(ranges.is_sorted_by(|one, next| one.1 <= next.0), "{answer}");
        }
        "signatureHelp" => {
            let count = items(&answer["signatures"][0]["parameters"]).len() as u64;
            assert!(answer["activeParameter"].as_u64().map_or(count == 0, |it| it < count));
        }
        _ => {}
    }
}

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % end
    }

    fn boundary(&mut self, text: &str, from: usize, reach: usize) -> usize {
        let offset = from + self.below(reach.min(text.len() - from) + 1);
        (offset..).find(|&at| text.is_char_boundary(at)).unwrap()
    }
}

fn files(folder: &str) -> impl Iterator<Item = PathBuf> {
    glob::glob(&format!("td-corpus/{folder}/**/*.td")).unwrap().map(Result::unwrap)
}

#[test]
fn no_request_fails_in_a_cut_file() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("td-corpus");
    let files = Vec::from_iter(files("language").chain(files("ods")));
    let seeds = std::env::var("SEEDS").unwrap_or("0..60".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let options = json!({ "includeDirs": [corpus.join("ods")] });
    let symbols = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let params =
        json!({ "initializationOptions": options, "capabilities": { "textDocument": symbols } });
    let mut editor = Editor::start(Folder::new(&[]), params);
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let mut random = Random(seed.wrapping_mul(0x9e3779b97f4a7c15));
        let bytes = fs::read(&files[random.below(files.len())]).unwrap();
        let mut text = String::from_utf8_lossy(&bytes).replace('\r', "");
        editor.open_with("a.td", &text);
        for _ in 0..3 {
            let start = random.boundary(&text, 0, usize::MAX);
            let reach = [0, 10, 200, usize::MAX][random.below(4)];
            let end = if random.below(5) == 0 {
                text.len()
            } else {
                random.boundary(&text, start, reach)
            };
            let typed = TYPED[random.below(TYPED.len())];
            let range = json!({ "start": position(&text, start), "end": position(&text, end) });
            text.replace_range(start..end, typed);
            editor.change("a.td", json!([{ "range": range, "text": typed }]), text.clone());
            editor.diagnostics("a.td");
            for offset in [start + typed.len(), random.boundary(&text, 0, usize::MAX)] {
                let end = position(&text, random.boundary(&text, offset, usize::MAX));
                ask_everything(&mut editor, "a.td", &position(&text, offset), &end);
            }
        }
        editor.ask("workspace/symbol", json!({ "query": TYPED[random.below(TYPED.len())] }));
    }
    assert_eq!(editor.stderr(), "");
}
