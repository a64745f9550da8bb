//! Generators as a build script runs them, with the feature `generate` alone.

use std::path::Path;

use tdr::{Error, Job, Loader, Output};

const TOWN: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Shop_Dialect : Dialect { let name = "shop"; }
def Bank_Dialect : Dialect { let name = "bank"; }
def Shop_Cart : TypeDef<Shop_Dialect, "Cart"> { let mnemonic = "cart"; }
def Bank_Coin : TypeDef<Bank_Dialect, "Coin"> { let mnemonic = "coin"; }
def Shop_SellOp : Op<Shop_Dialect, "sell">;
def Bank_LendOp : Op<Bank_Dialect, "lend">;
"#;
const MORE: &str = "include \"town.td\"\ndef Shop_BuyOp : Op<Shop_Dialect, \"buy\">;";

fn loader() -> Loader {
    let base = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods");
    Loader::new().include_dir(base).source("town.td", TOWN).source("more.td", MORE)
}

fn on_town(job: Job) -> Result<Output, Error> {
    job.run(&loader(), ["town.td"])
}

fn messages(output: &Output) -> Vec<&str> {
    output.warnings().iter().map(|warning| warning.message()).collect()
}

#[test]
fn every_generator_runs() -> Result<(), Error> {
    let everything =
        concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods/cpp-support/everything.td");
    let records = loader().load(everything)?;
    for name in Job::generators() {
        let job = Job::new(name).option("dialect", "post").option("directives-dialect", "Post");
        assert_eq!(
            job.run_on([&records])?.text(),
            job.run(&loader(), [everything])?.text(),
            "{name}"
        );
    }
    for (name, wanted) in [
        ("op-decls", "class SellOp"),
        ("typedef-defs", "CartType"),
        ("julia", "function sell("),
        ("doc", "shop.sell"),
        ("dump-json", "\"Shop_SellOp\":"),
    ] {
        assert!(
            on_town(Job::new(name).option("dialect", "shop"))?.text().contains(wanted),
            "{name}"
        );
    }
    Ok(())
}

#[test]
fn options_take_strings_numbers_and_switches() -> Result<(), Error> {
    let julia = || Job::new("julia").option("only", "lend").option("no-module", true);
    assert!(!on_town(julia())?.text().contains("module bank"));
    assert!(on_town(julia().option("no-module", false))?.text().contains("module bank"));
    let shards = on_town(Job::new("op-defs").option("op-shard-count", 2))?;
    assert!(shards.text().contains("GET_OP_DEFS_1"));
    Ok(())
}

#[test]
fn a_page_links_to_just_the_entries_that_an_operand_accepts() -> Result<(), Error> {
    let text = r#"include "town.td"
        class DialectType<Pred test> : Type<test, "own"> { Dialect dialect = Shop_Dialect; }
        def Size : DialectType<Index.predicate>;
        def Wide : DialectType<And<[AnyInteger.predicate, Neg<I1.predicate>]>>;
        def Shop_Box : TypeDef<Shop_Dialect, "Box"> {
          let mnemonic = "box";
          let parameters = (ins OptionalParameter<"Attribute">:$tag);
        }
        def Shop_PackOp : Op<Shop_Dialect, "pack"> {
          let arguments = (ins Index:$a, AnyInteger:$b, Size:$c, AnyTypeOf<[Wide, Shop_Cart]>:$d,
                               Type<Neg<Shop_Cart.predicate>>:$e);
        }"#;
    let job = Job::new("doc").option("dialect", "shop");
    let output = job.run(&loader().source("in.td", text), ["in.td"])?;
    let page = output.text();
    let links = |operand: &str| {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{operand}`"))).unwrap();
        Vec::from_iter(row.split("\">`").skip(1).flat_map(|rest| rest.split('`').next())).join(" ")
    };
    assert_eq!(["a", "b", "c", "d", "e"].map(links), ["", "", "Size", "Wide !shop.cart", ""]);
    assert!(page.contains("`tag` (optional)") && !page.contains("Attribute()"), "{page}");
    Ok(())
}

#[test]
fn several_inputs_give_each_op_and_file_once() -> Result<(), Error> {
    let output =
        Job::new("julia").option("dialect", "shop").run(&loader(), ["town.td", "more.td"])?;
    for function in ["function sell(", "function buy("] {
        assert_eq!(output.text().matches(function).count(), 1, "{function}");
    }
    assert_eq!(output.files().next(), Some(Path::new("town.td")));
    for name in ["town.td", "more.td", "OpBase.td"] {
        assert_eq!(output.files().filter(|file| file.ends_with(name)).count(), 1, "{name}");
    }
    Ok(())
}

#[test]
fn warnings_come_from_the_input_the_options_and_the_generator() -> Result<(), Error> {
    let loader = loader().source("in.td", format!("{TOWN}class Idle<int unused>;"));
    let job = Job::new("typedef-decls").option("dialect", "shoop").option("enums", true);
    let output = job.run(&loader, ["in.td"])?;
    let [of_input, rest @ ..] = &messages(&output)[..] else { panic!("no warnings") };
    assert!(of_input.contains("unused"), "{of_input}");
    assert_eq!(
        rest,
        ["`typedef-decls` does not use the option `enums`", "there is no dialect `shoop`"]
    );
    Ok(())
}

#[test]
fn errors_name_options_and_no_flags() {
    for (job, wanted) in [
        (Job::new("julai"), "did you mean `julia`?"),
        (Job::new("julia").option("no_module", true), "did you mean `no-module`?"),
        (Job::new("enum-defs").option("xyzzy", 1), "takes: ods-version, on-deprecated"),
        (Job::new("julia").option("enums", "yes"), "bad value for `enums`"),
        (Job::new("julia").option("flavor", "mint"), "expected mlir-jl or reactant"),
        (Job::new("julia").option("ods-version", 9), "9 is not in 14..="),
        (Job::new("julia").option("skip", "("), "unclosed group"),
        (Job::new("julia"), "the option `module-name`"),
        (Job::new("doc"), "the option `dialect`"),
        (Job::new("dialect-decls"), "the option `dialect`"),
        (Job::new("typedef-decls"), "the option `dialect`"),
    ] {
        let said = on_town(job).unwrap_err().to_string();
        assert!(said.contains(wanted) && !said.contains("`-"), "{wanted} in {said}");
    }
    for (inputs, wanted) in [(&[][..], "no input"), (&["town.td", "more.td"], "takes one input")] {
        let said = Job::new("op-decls").run(&loader(), inputs).unwrap_err().to_string();
        assert!(said.contains(wanted), "{said}");
    }
}

#[test]
fn a_dump_keeps_bytes_that_are_not_utf8() -> Result<(), Error> {
    let loader = Loader::new().source("in.td", "def A { string cut = !substr(\"é\", 0, 1); }");
    let output = Job::new("print-records").run(&loader, ["in.td"])?;
    assert!(output.bytes().windows(3).any(|bytes| bytes == b"\"\xc3\""));
    assert!(output.text().contains("\"\u{fffd}\""));
    Ok(())
}

#[test]
fn what_a_defm_of_the_input_makes_is_in_the_input() -> Result<(), Error> {
    let maker = "include \"mlir/IR/OpBase.td\"\n\
        multiclass Priced<string name> { def : OpInterface<name>; }\n\
        defm : Priced<\"Included\">;";
    let input = "include \"maker.td\"\ndefm : Priced<\"Own\">;";
    let loader = loader().source("maker.td", maker).source("in.td", input);
    let output = Job::new("op-interface-decls").run(&loader, ["in.td"])?;
    assert!(output.text().contains("class Own") && !output.text().contains("Included"));
    Ok(())
}
