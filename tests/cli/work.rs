//! Each operator pays for what it reads, so `--max-work` bounds the time of a run.

use crate::{Folder, Run, assert_has};

fn with_little_work(text: &str) -> Run {
    let command = "tdr-tblgen --null-backend main.td --error-format short --max-work 3";
    Folder::new().with("main.td", text).run(command)
}

/// Makes one round cheap and many dear, if the cost of `check` is counted at all.
/// In `check`, `!if(i, v, v)` keeps an operator from being evaluated once for all rounds.
#[track_caller]
fn assert_charged(setup: &str, check: &str) {
    let run = |rounds: usize, check: &str| {
        let text = format!("def op; {setup}\nforeach i = 1...{rounds} in assert {check}, \"\";");
        with_little_work(&text)
    };
    run(2, check).success();
    run(2000, "i").success();
    let errors = run(2000, check).failure(1);
    assert_has(&errors, "main.td:2:");
    assert_has(&errors, "error: this exceeds the work limit of 3 million steps");
    assert_eq!(errors.matches("error:").count(), 1, "{errors}");
}

const TEXTS: &str = r#"defvar s = !interleave(!listsplat("aaaaaaaaaa", 5000), "");
    defvar a = s # "a"; defvar b = s # "b"; defvar c = !strconcat("c", s);"#;

#[test]
fn long_strings() {
    let setup = TEXTS.replace('\n', " ");
    for check in [
        "!lt(!if(i, a, a), b)",
        "!ne(!if(i, code_, code_), b)",
        "!size(!strconcat(!if(i, c, c), a))",
        "!size(!sort(x, !if(i, [a, b], [a, b]), x))",
        "!size(!listremove([\"x\"], !if(i, [a], [a])))",
        "!find(!if(i, \"x\", \"x\"), a)",
        "!not(!exists<C>(!if(i, code_, code_)))",
        "!size(!subst(!substr(b, 49900), \"\", !substr(a, !if(i, 49000, 49000))))",
    ] {
        assert_charged(&format!("{setup} class C; defvar code_ = !strconcat([{{}}], a);"), check);
    }
}

#[test]
fn patterns() {
    let setup = r#"defvar s = !interleave(!listsplat("ab", 50), "");"#;
    assert_charged(setup, r#"!not(!match(!if(i, s, s), "[ab]*a[ab]{200}c"))"#);
    assert_charged(setup, r#"!not(!match(!if(i, s, s), "(ab)\\1c"))"#);
    let setup = format!("{setup} class C; foreach n = 0...9 in def D#n#!cast<string>(s) : C;");
    assert_charged(&setup, r#"!size(!instances<C>(!if(i, "a", "a")))"#);
}

#[test]
fn a_match_may_backtrack_often_but_not_without_end() {
    let run = |pattern: &str| {
        let text = r#"defvar s = !interleave(!listsplat("a", 60), "") # "b";"#;
        let text = format!("{text}\nassert !not(!match(s, \"{pattern}\")), \"\";");
        with_little_work(&text)
    };
    run(r"(a+)\\1$").success();
    let errors = run(r"^(a|aa)*\\1$").failure(1);
    assert_has(&errors, "main.td:2:13: error: this exceeds the work limit of 3 million steps");
}

#[test]
fn a_back_reference_is_sought_in_a_long_text_within_the_default_limit() {
    let text = r#"class S<int n> { string s = !interleave(!listsplat("abcdefghij", n), ""); }
        assert !not(!match(S<80>.s, "([a-z]+)_\\1")), "";
        assert !not(!match(S<2000>.s, "(.)\\1")), "";"#;
    Folder::new().with("main.td", text).run("tdr-tblgen --null-backend main.td").success();
}

#[test]
fn names_that_lack_a_patterns_prefix_cost_little() {
    let text = r#"class C; foreach n = 0...1999 in def PseudoInstructionNumber#n : C;
        foreach i = 1...50 in assert !eq(!size(!instances<C>(!if(i, "^PseudoOther.*", ""))), 0), "";
        assert !eq(!size(!instances<C>("^PseudoInstructionNumber199.$")), 10), "";"#;
    with_little_work(text).success();
}

#[test]
fn lists_and_dags() {
    let setup = "defvar l = !range(5000); defvar m = !tail(l); \
                 defvar d = !dag(op, l, !foreach(x, l, \"n\" # x));";
    for check in [
        "!getdagarg<int>(!if(i, d, d), \"n4999\")",
        "!size(!listremove([-1], !if(i, l, l)))",
        "!size(!listconcat(!if(i, l, l), m, m))",
    ] {
        assert_charged(setup, check);
    }
}

#[test]
fn wide_bits() {
    let setup = "class W<int n> { bits<200000> b = n; } defvar w = W<1>.b;";
    assert_charged(setup, "!cast<int>(!cast<bits<200000>>(i))");
    assert_charged(setup, "!if(i, w, w){0}");
}

#[test]
fn faults_that_are_dropped() {
    let setup = "class C; foreach n = 0...1999 in def D#n;";
    let message = "!repr(!cast<C>(!if(i, \"Missing\", \"\")))";
    assert_charged(setup, &format!("1, {message}; assert 1"));
}

#[test]
fn records_that_wait_in_a_multiclass() {
    let fields: String = (0..500).map(|n| format!("int f{n} = 0; ")).collect();
    let text =
        format!("class C {{ {fields} }} multiclass M {{ foreach i = 0...3999 in def _#i : C; }}");
    let run = Folder::new().with("main.td", text).run("tdr eval main.td --max-work 3");
    assert_has(&run.failure(1), "exceeds the work limit");
}
