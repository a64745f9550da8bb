"""The generators, `check`, `diff`, `upgrade` and `format` give what the commands give."""

import json
import shutil
import typing
from pathlib import Path

import pytest
import tdr
from setting import ODS, SHOP, command


@pytest.mark.filterwarnings("ignore::tdr.GeneratorWarning")
@pytest.mark.parametrize("generator", tdr.generators())
def test_each_generator(generator: str) -> None:
    done = command("gen", generator, SHOP)
    if done.returncode == 0:
        assert tdr.load(SHOP).generate(generator) == done.stdout
    else:
        with pytest.raises(tdr.Error) as caught:
            tdr.load(SHOP).generate(generator)
        assert caught.value.diagnostics[0].message in done.stderr


def test_a_generator_takes_options_and_several_inputs() -> None:
    other = ODS / "patterns/json.td"
    inputs = [tdr.load(file, include=ODS, ods_version=19) for file in (SHOP, other)]
    text = inputs[0].generate("julia", inputs[1], no_module=True, skip="count", dialect=None)
    flags = "--no-module", "--skip=count", "--ods-version=19"
    assert text == command("gen", "julia", SHOP, other, "-I", ODS, *flags).stdout
    assert "function mix" in text and "function count" not in text


def test_a_generator_warns() -> None:
    with pytest.warns(tdr.GeneratorWarning, match="does not use the option") as caught:
        tdr.load(SHOP).generate("op-doc", module_name="Shop")
    assert caught[0].filename == __file__


def reported(*arguments: str | Path) -> list[object]:
    lines = command("check", "--error-format=json", "-I", ODS, *arguments).stderr.splitlines()
    return [json.loads(line) for line in lines]


def test_check_of_files() -> None:
    files = ODS / "lints/names.td", ODS / "lints/traits.td", ODS / "lints/names.td"
    found = tdr.check(*files, include=ODS, deny="all", allow=["accessor-clash"])
    assert found == reported(*files, "--deny=all", "--allow=accessor-clash") != reported(*files)
    assert tdr.check(SHOP) == []


def test_check_of_a_folder(tmp_path: Path) -> None:
    (tmp_path / "root.td").write_text('class Dish<int p>;\ninclude "part.td"\n')
    (tmp_path / "part.td").write_text("def Soup : Dish<4>;\ndef Pie : Dish<four>;\n")
    (tmp_path / "draft.td").write_text("def {")
    found = tdr.check(tmp_path, exclude="draft.td")
    assert found == reported(tmp_path, "--exclude=draft.td")
    places = [(it.severity, Path(it.file or "").name) for it in found]
    assert places == [("warning", "root.td"), ("error", "part.td")]


def test_diff_of_files_folders_and_saved_models(tmp_path: Path) -> None:
    for side in ("old", "new"):
        (tmp_path / side).mkdir()
    shutil.copy(SHOP, tmp_path / "old")
    (tmp_path / "new/shop.td").write_text(SHOP.read_text().replace("Index:$total", "I32:$total"))
    (tmp_path / "old.json").write_text(json.dumps(tdr.load(SHOP).model))
    for names in (("old/shop.td", "new/shop.td"), ("old", "new"), ("old.json", "new")):
        old, new = (tmp_path / name for name in names)
        found = tdr.diff(old, new, include=ODS, dialects="shop")
        flags = "-I", ODS, "--dialect=shop"
        assert found == json.loads(command("diff", old, new, *flags, "--json").stdout)
        assert str(found) == command("diff", old, new, *flags).stdout
        [change] = found.changes
        assert (change.name, change.status, change.details[0].part) == (
            "shop.count",
            "changed",
            "total",
        )


def assert_typed(node: dict[str, object]) -> None:
    hints = typing.get_type_hints(type(node))
    assert set(node) == {name.rstrip("_") for name in hints}
    for name, hint in hints.items():
        if typing.get_origin(hint) is typing.Literal:
            assert getattr(node, name) in typing.get_args(hint)


def test_the_classes_of_a_diff_have_each_key_and_kind() -> None:
    old = 'include "shop.td" include "mlir/Pass/PassBase.td" def Restock : Pass<"restock">;'
    new = SHOP.read_text().replace("getCost", "getPrice").replace("$shelf `in`", "$shelf `by`")
    sources = {"old.td": old, "new.td": new}
    found = tdr.diff("old.td", "new.td", include=ODS, sources=sources)
    assert {it.kind for it in found.changes} == {"op", "interface", "pass"}
    for node in (found, *found.changes, *(it for change in found.changes for it in change.details)):
        assert_typed(node)


def test_diff_for_some_callers(tmp_path: Path) -> None:
    new = tmp_path / "new.td"
    new.write_text(SHOP.read_text().replace("Index:$total", "I32:$sum").replace("`in`", "`by`"))
    for caller in ("ir", "generic_ir", "cpp", "patterns", "bindings"):
        flags = "-I", ODS, "--json", f"--for={caller.replace('_', '-')}"
        found = tdr.diff(SHOP, new, include=ODS, callers=caller)
        assert found == json.loads(command("diff", SHOP, new, *flags).stdout)
    with pytest.raises(ValueError, match="no caller 'rust'"):
        tdr.diff(SHOP, new, callers="rust")  # type: ignore[arg-type]


def test_upgrade(tmp_path: Path) -> None:
    old, new, project = (tmp_path / name for name in ("old", "new", "project"))
    for side in (old, new):
        shutil.copytree(ODS / "mlir", side / "mlir")
    traits = new / "mlir/IR/MiniTraits.td"
    traits.write_text(traits.read_text().replace("def Commutative", "def Commutes"))
    project.mkdir()
    shutil.copy(SHOP, project)
    found, flags = tdr.upgrade(project, old, new), ("--from", old, "--to", new)
    assert found == json.loads(command("upgrade", project, *flags, "--json").stdout)
    assert str(found) == command("upgrade", project, *flags).stdout
    assert found.breaking and found.from_ == str(old)
    assert "Commutative" in found.findings[0].message
    for node in (found, found.findings[0], found.findings[0].places[0]):
        assert_typed(node)
    with pytest.raises(tdr.Error, match="there is no folder"):
        tdr.upgrade(project, old, tmp_path / "newer")


def test_format_keeps_the_kind_of_text() -> None:
    assert tdr.format("def  A:B;\r\n") == "def A : B;\r\n"
    assert tdr.format("def  A; // \u00e9\n".encode("utf-16")) == "def A; // \u00e9\n".encode(
        "utf-16"
    )
