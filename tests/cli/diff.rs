//! `tdr diff`.

use std::fs;

use crate::{Folder, ODS_BASE, Run, assert_has, json, utf16};

const TILL: &str = include_str!("../../td-corpus/diff/till.td");
const OLDEST_JSON: &str = include_str!("../../td-corpus/diff/till.json");

/// Runs `tdr diff`, with the miniature ODS base in reach.
fn diff(folder: &Folder, flags: &str) -> Run {
    folder.run(&format!("tdr diff {flags} -I {ODS_BASE:?}"))
}

#[track_caller]
fn edited(from: &str, to: &str) -> String {
    assert_has(TILL, from);
    TILL.replace(from, to)
}

/// Each change as `name status`, or each detail as `name aspect part`, and then whom it breaks:
/// `I`R, `G`eneric IR, `C`++, `P`atterns or `B`indings. A small letter means that it cannot be known.
pub(crate) fn outline(document: &str) -> String {
    let mut lines = Vec::new();
    for change in json(document)["changes"].as_array().unwrap() {
        let details = change["details"].as_array().unwrap();
        for it in details.iter().chain(details.is_empty().then_some(change)) {
            let words = [&change["name"], &it["status"], &it["aspect"], &it["part"]];
            let words = Vec::from_iter(words.iter().filter_map(|word| word.as_str())).join(" ");
            let initials = |key: &str| -> String {
                it[key].as_array().unwrap().iter().map(|it| &it.as_str().unwrap()[..1]).collect()
            };
            let callers = initials("hits").to_uppercase() + &initials("may_hit");
            assert_eq!(it["breaking"], !callers.is_empty());
            lines.push(if callers.is_empty() { words } else { format!("{words}!{callers}") });
        }
    }
    lines.join("; ")
}

/// Compares all cases before it fails.
#[track_caller]
pub(crate) fn assert_all(cases: impl Iterator<Item = (String, String, String)>) {
    let wrong = cases.filter(|(_, found, expected)| found != expected);
    let wrong =
        Vec::from_iter(wrong.map(|(case, found, expected)| {
            format!("{case}\n  gives {found}\n  and not {expected}")
        }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_edit_is_told_and_marked_if_it_breaks() {
    let delay = "OptionalAttr<I64Attr>:$delay";
    let builder = r#""::mlir::Value":$key, "bool":$quietly"#;
    let cases = [
        (delay, "OptionalAttr<I64Attr>:$delay, I64Attr:$code", "till.open attribute code!IGCPB"),
        (delay, "OptionalAttr<I64Attr>:$delay, UnitAttr:$slow", "till.open attribute slow!P"),
        (delay, "OptionalAttr<I64Attr>:$delay, Optional<I32>:$pin", "till.open operand pin!CP"),
        ("AnyType:$key,", "Optional<I32>:$pin, AnyType:$key,", "till.open operand pin!IGCP"),
        (delay, "I64Attr:$delay", "till.open presence delay!IGCB"),
        (
            delay,
            "OptionalAttr<StrAttr>:$delay",
            "till.open constraint delay!IG; till.open class delay!Cpb",
        ),
        ("$delay", "$pause", "till.open name delay!IGCB"),
        ("AnyType:$key,", "AnyType:$key, I1:$x,", "till.open operand x!IGCPB"),
        (
            delay,
            "OptionalAttr<StrAttr>:$why",
            "till.open attribute delay!IGCPB; till.open attribute why!CP",
        ),
        ("$price", "$cost", "till.pay name price!CB"),
        (", OptionalAttr<I64Attr>:$delay", "", "till.open attribute delay!IGCPB"),
        ("I32:$price, I32:$given", "I32:$given, I32:$price", "till.pay argument order!GCPB"),
        ("I32:$given", "Variadic<I32>:$given", "till.pay arity given!CBp"),
        ("I32:$given", "Till_Coin:$given", "till.pay constraint given!IG; till.pay class given!c"),
        ("I32:$given", "AnyInteger:$given", "till.pay constraint given"),
        ("I32:$given", "I64:$given", "till.pay constraint given!IG"),
        ("AnyType:$key", "AnyTensor:$key", "till.open constraint key!IG"),
        (r#"[AllTypesMatch<["key", "drawer"]>]"#, "[]", "till.open inference!CBp; till.open trait"),
        ("[Pure]", "[]", "till.pay trait!C"),
        ("[Pure]", "[Commutative, Pure]", "till.pay trait"),
        ("[Pure]", r#"[NativeOpTrait<"Picky">, Pure]"#, "till.pay trait!ig"),
        ("let builders", "let hasVerifier = 1; let builders", "till.open has_verifier!ig"),
        ("`,` $given", "`:` $given", "till.pay format!I"),
        ("`,` $given", "`,` `` $given", "till.pay format"),
        ("`,` $given", "`,` % $given", "till.pay format!i"),
        (r#""bool":$quietly"#, r#""char *":$quietly"#, "till.open builder!C; till.open builder"),
        (
            builder,
            r#""::mlir::ValueRange":$key, "bool":$quietly"#,
            "till.open builder; till.open builder",
        ),
        (r#""open""#, r#""unlock""#, "till.open name!IGB"),
        ("Takes the", "Takes all", "till.pay description"),
        (r#"1, "card">"#, r#"2, "card">"#, "till::Tender value Card!G"),
        (r#""card">"#, r#""card">, I32EnumAttrCase<"Gift", 2>"#, "till::Tender case Gift"),
        (
            r#", I32EnumAttrCase<"Card", 1, "card">"#,
            "",
            "till.pay syntax tender!I; till::Tender case Card!IGCPB",
        ),
        (r#""unsigned":"#, r#""int":"#, "!till.coin type cents!IGCB"),
        (r#""tag""#, r#""label""#, "#till.tag name!IGB"),
        ("def Till_Tag", "def Till_Label", "#till.tag def!P"),
        ("def Till_Tag", "class Till_Tag", "#till.tag removed!IGCPB"),
        ("def Till_Tag", r#"def Till_X : Op<Till_Dialect, "x">; def Till_Tag"#, "till.x added"),
        // What is no change.
        ("\n    ", "\r\n\t\t\t", ""),
        ("$price `,` $given", " $price  `,`$given", ""),
        (r#""::mlir::Value":$key"#, r#""Value":$k"#, ""),
        ("def Till_Tag", "\n\ndef : AnyTypeOf<[I1]>; def Till_Tag", ""),
    ];
    assert_all(cases.into_iter().map(|(from, to, expected)| {
        let folder = Folder::new().with("old.td", TILL).with("new.td", edited(from, to));
        let run = diff(&folder, "old.td new.td --json --check");
        let found = run.stderr + &outline(&run.stdout);
        assert_eq!(run.status, Some(found.contains('!').into()), "{to}");
        (to.to_owned(), found, expected.to_owned())
    }));
}

#[test]
fn a_check_can_be_narrowed_to_some_callers() {
    let folder = Folder::new().with("old.td", TILL).with("new.td", edited("$price", "$cost"));
    assert_has(&diff(&folder, "old.td new.td --check --for ir,patterns").success(), "0 breaking");
    assert_eq!(diff(&folder, "old.td new.td --check --for cpp").status, Some(1));
}

#[test]
fn a_thing_that_went_has_its_likely_successor() {
    let ops = |dialect: &str, names: &str| {
        format!(
            r#"{TILL}def D{dialect} : Dialect {{ let name = "{dialect}"; }}
            foreach n = [{names}] in def {dialect}#n : Op<D{dialect}, n>;"#
        )
    };
    let folder = Folder::new().with("old.td", ops("amx", r#""tile_load", "halt""#));
    let folder = folder.with("new.td", ops("x86", r#""amx.tile_load", "amx.tile_zero""#));
    let text = diff(&folder, "old.td new.td").success();
    assert_has(&text, "- dialect amx (likely now x86)\n");
    assert_has(&text, "- op amx.tile_load (likely now x86.amx.tile_load)\n");
    assert_has(&text, "- op amx.halt\n");
}

#[test]
fn strict_properties_break_the_ops_that_have_attributes() {
    let dialect = r#"include "mlir/TestDialect.td"
        let assemblyFormat = "prop-dict attr-dict" in {
          def with : T_Op<(ins I32Attr:$count), (outs)>;
          def without : T_Op<(ins), (outs)>;
        }"#;
    let folder = Folder::new().with("t.td", dialect);
    let run = diff(&folder, "t.td t.td --old-ods-version 23 --new-ods-version 24 --json");
    assert_eq!(outline(&run.stdout), "t.with has_strict_properties!I; t.with prop-dict");
}

#[test]
fn text_puts_breaks_first() {
    let new = edited("$tender);", "$tender, UnitAttr:$exact);")
        .replace("$tender attr-dict", "$tender (`exact` $exact^)? attr-dict")
        .replace("OptionalAttr<I64Attr>", "I64Attr")
        + "def X : Op<Till_Dialect, \"x\">;";
    let folder = Folder::new().with("old.td", TILL).with("new.td", new);
    let expected = "\
Breaks a caller:
  ~ op till.open
    ! presence of `delay`: optional -> required  [IR, C++, bindings]
  ~ op till.pay
    ! new attribute `exact`: UnitAttr, optional  [patterns]
      the format gains (`exact` $exact^)?

Other changes:
  + op till.x

1 added, 0 removed, 2 changed; 2 breaking
";
    assert_eq!(diff(&folder, "old.td new.td").success(), expected);
    assert_eq!(json(&diff(&folder, "old.td new.td --json").success())["schema_version"], 1);
}

#[test]
fn shared_changes_stand_under_their_names() {
    let ops = |arguments| {
        let op = format!("def Op#n : Op<Till_Dialect, n> {{ let arguments = (ins {arguments}); }}");
        format!("{TILL}foreach n = [\"a\", \"b\", \"c\"] in {op}")
    };
    let folder =
        Folder::new().with("old.td", ops("")).with("new.td", ops("UnitAttr:$x, UnitAttr:$y"));
    let expected = "\
Breaks a caller:
  ~ in till.a till.b till.c
    ! new attribute `x`: UnitAttr, optional  [patterns]
    ! new attribute `y`: UnitAttr, optional  [patterns]
";
    assert_has(&diff(&folder, "old.td new.td").success(), expected);
}

#[test]
fn a_long_diff_tells_only_of_what_may_break() {
    let ops = |arguments: &str, summary: &str| {
        format!(
            r#"{TILL}foreach n = 1...70 in {{
              def T#n : Type<CPred<"$_self.isInteger(" # n # ")">>;
              def Op#n : Op<Till_Dialect, "o" # n> {{ let arguments = (ins {arguments}); let summary = "{summary}"; }}
            }}"#
        )
    };
    let folder = Folder::new().with("old.td", ops("AnyType:$x", "Old"));
    let folder = folder.with("new.td", ops(r#"!cast<Type>("T" # n):$x"#, "New"));
    let text = diff(&folder, "old.td new.td").success();
    assert_has(&text, "! constraint: AnyType -> various constraints  [IR]\n\nnote: harmless");
    assert_has(&text, "70 changed; 70 breaking");
    let full = diff(&folder, "old.td new.td --all").success();
    assert_has(&full, "AnyType -> T70");
    assert_has(&full, "summary or description");
}

#[test]
fn another_encoding_is_named_as_a_cause() {
    for (name, text) in [("saved.td", TILL), ("saved.json", OLDEST_JSON)] {
        let windows_1252 = Vec::from_iter(text.split('€').map(str::as_bytes)).join(&0x80);
        let folder = Folder::new().with("till.td", TILL).with(name, windows_1252);
        let note = format!("note: `{name}` has bytes that are not valid UTF-8, as in `till.pay`");
        assert_has(&diff(&folder, &format!("till.td {name}")).success(), &note);
        assert_has(&diff(&folder, &format!("{name} till.td")).success(), &note);
    }
}

#[test]
fn json_with_only_ops_is_compared_as_far_as_it_goes() {
    let text = OLDEST_JSON.replace('\n', "\r\n");
    for bytes in [OLDEST_JSON.into(), format!("\u{feff}{text}").into_bytes(), utf16(&text)] {
        let folder = Folder::new().with("saved", bytes).with("same.td", TILL);
        let folder = folder.with("new.td", edited("1, \"card\">", "2, \"card\">"));
        for sides in ["saved same.td", "same.td saved"] {
            let text = diff(&folder, sides).success();
            assert!(text.starts_with("note: `saved` lists only ops") && text.lines().count() == 1);
        }
        let changes = outline(&diff(&folder, "saved new.td --json").success());
        assert_eq!(changes, "till::Tender value Card!g");
    }
}

#[test]
fn a_key_that_saved_json_lacks_is_no_change() {
    let store = include_str!("../../td-corpus/diff/store.td");
    let folder = Folder::new().with("saved.json", include_str!("../../td-corpus/diff/store.json"));
    let folder = folder.with("till.td", TILL).with("store.td", store);
    // MLIR 24 sets `has_strict_properties`, of which the saved JSON says nothing.
    for sides in ["saved.json store.td --new-ods-version 24", "store.td saved.json"] {
        assert_eq!(diff(&folder, sides).success(), "");
    }
    let folder = folder.with("till.td", edited("\"unsigned\":", "\"int\":"));
    let folder =
        folder.with("store.td", store.replace("[Writes]", "[Reads]").replace("= 1", "= 0"));
    assert_eq!(
        outline(&diff(&folder, "saved.json store.td --json").success()),
        "till.put has_folder; till.put effects; !till.coin type cents!IGCB"
    );
}

#[test]
fn long_lists_of_arguments_are_paired_by_likeness_or_by_place() {
    let op = |names: &[String]| {
        let arguments = Vec::from_iter(names.iter().map(|name| format!("I32:${name}"))).join(", ");
        format!("include \"mlir/TestDialect.td\"\ndef a : T_Op<(ins {arguments}), (outs)>;")
    };
    let names = |name: fn(usize) -> String| Vec::from_iter((0..300).map(name));
    let old = names(|at| format!("price_{at}"));
    let (alike, unlike) = (names(|at| format!("the_price_{at}")), names(|at| "x".repeat(at + 1)));
    for (new, added) in [(alike, &["extra".to_owned()][..]), (unlike, &[])] {
        let folder =
            Folder::new().with("old.td", op(&old)).with("new.td", op(&[added, &new].concat()));
        let found = json(&diff(&folder, "old.td new.td --json").success());
        let details = found["changes"][0]["details"].as_array().unwrap();
        assert_eq!(details.len(), added.len() + old.len());
        for (detail, (old, new)) in details[added.len()..].iter().zip(old.iter().zip(&new)) {
            assert_eq!([&detail["old"], &detail["new"]], [old.as_str(), new]);
        }
    }
}

#[test]
fn other_json_is_refused() {
    let folder = Folder::new().with("new.td", TILL);
    let dump = folder.run("tdr eval menu.td --json").success();
    for (text, why) in [
        (dump.as_str(), "it is a dump of records"),
        ("[1]", "it has no list `ops`"),
        (&OLDEST_JSON[..300], "EOF while parsing"),
        (&OLDEST_JSON.replace("version\": 1", "version\": 7"), "`schema_version`, 7"),
        (&OLDEST_JSON.replace("\"results\"", "\"outs\""), "missing field `results`"),
        ("", "EOF while parsing"),
    ] {
        folder.write("old.json", text);
        let message = diff(&folder, "old.json new.td").failure(1);
        assert_has(&message, "`old.json` is not what `tdr ops --json` prints");
        assert_has(&message, why);
    }
}

#[test]
fn a_dialect_that_is_only_included_is_compared_on_request() {
    let user = "include \"till.td\"\ndef D : Dialect { let name = \"user\"; }";
    let folder = Folder::new().with("old/till.td", TILL).with("old/user.td", user);
    let folder = folder.with("new/till.td", edited("$delay", "$pause")).with("new/user.td", user);
    let saved = folder.run(&format!("tdr ops --json old/user.td -I {ODS_BASE:?}"));
    let folder = folder.with("old.json", saved.success());
    for old in ["old/user.td", "old.json"] {
        let text = diff(&folder, &format!("{old} new/user.td")).success();
        assert_eq!(text, "note: changes in what is only included are left out, of: till\n");
        let asked = diff(&folder, &format!("{old} new/user.td --dialect till --json")).success();
        assert_eq!(outline(&asked), "till.open name delay!IGCB");
    }
    assert_eq!(diff(&folder, "old.json old").success(), "");
    assert_eq!(diff(&folder, "old.json old/user.td").success(), "");
    assert_has(&diff(&folder, "old new --dialect tilt").failure(1), "did you mean `till`?");
}

#[test]
fn each_side_finds_its_own_includes_first() {
    let root = "include \"inc/till.td\"";
    let folder =
        Folder::new().with("root.td", root).with("inc/till.td", edited("$delay", "$pause"));
    let folder = folder.with("old/root.td", root).with("old/inc/till.td", TILL);
    for flags in ["old/root.td root.td -I .", "root.td root.td --old-include old"] {
        let changes = outline(&diff(&folder, &format!("{flags} --json")).success());
        assert_eq!(changes, "till.open name delay!IGCB");
    }
}

#[test]
fn a_moved_tree_has_no_changes() {
    let mut folder = Folder::new();
    for place in ["here", "far/away"] {
        for part in ["mlir", "inference", "julia"] {
            folder = folder.with_copy(&format!("{place}/{part}"), format!("{ODS_BASE}/{part}"));
        }
        folder = folder.with(&format!("{place}/till.td"), TILL);
    }
    assert_eq!(folder.run("tdr diff here far/away --check").success(), "");
    fs::remove_file(folder.path("here/till.td")).unwrap();
    assert_has(&folder.run("tdr diff here far/away --check").success(), "+ ops till.open till.pay");
}

const FRAGMENT: &str = "def Till_RingOp : Op<Till_Dialect, \"ring\">;";

fn with_fragment(folder: Folder, side: &str) -> Folder {
    let root = format!("{TILL}include \"ring.td\"\n");
    folder.with(&format!("{side}/till.td"), root).with(&format!("{side}/ring.td"), FRAGMENT)
}

#[test]
fn fragments_are_read_through_their_root() {
    let folder =
        with_fragment(Folder::new(), "new").with("old/all.td", format!("{TILL}{FRAGMENT}"));
    assert_eq!(diff(&folder, "old new").success(), "");
    let folder = folder.with("new/loose.td", "def A : Elsewhere;");
    let note = "note: `loose.td` is left out: it does not evaluate, and no root includes it\n";
    assert_eq!(diff(&folder, "old new").success(), note);
    assert_eq!(diff(&folder, "new new").success(), "");
}

#[test]
fn an_included_file_that_adds_something_is_a_root() {
    let folder = Folder::new().with("old/till.td", TILL).with("new/till.td", TILL);
    let folder = folder.with("new/all.td", "#ifdef TILL\ninclude \"till.td\"\n#endif\n");
    assert_eq!(diff(&folder, "old new").success(), "");
}

#[test]
fn a_broken_root_is_an_error_and_no_removal() {
    for (file, text, error) in [
        ("till.td", format!("{TILL}def : ;\ninclude \"ring.td\""), "new/till.td:37"),
        ("till.td", format!("include \"gone.td\"\n{TILL}"), "cannot find the include `gone.td`"),
        ("till.td", TILL.replace("include ", "// "), "class `Dialect` is not defined"),
        ("till.td", format!("include \"till.td\"\n{TILL}"), "new/till.td:1"),
        ("ring.td", FRAGMENT.replace("Op<", "Opp<"), "class `Opp` is not defined"),
    ] {
        let folder = with_fragment(with_fragment(Folder::new(), "old"), "new");
        let folder = folder.with(&format!("new/{file}"), text);
        assert_has(&diff(&folder, "old new --error-format short").failure(1), error);
    }
    let folder = Folder::new().with("old/till.td", TILL).with("new/till.td", TILL);
    let folder = folder.with("new/drafts/bad.td", "def");
    assert_has(&diff(&folder, "old new").failure(1), "`--exclude`");
    assert_eq!(diff(&folder, "old new --exclude drafts").success(), "");
}
