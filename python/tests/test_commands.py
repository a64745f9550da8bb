"""The generators, `check`, `diff` and `format` give what the commands give."""

import json
import shutil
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


def test_format_keeps_the_kind_of_text() -> None:
    assert tdr.format("def  A:B;\r\n") == "def A : B;\r\n"
    assert tdr.format("def  A; // \u00e9\n".encode("utf-16")) == "def A; // \u00e9\n".encode(
        "utf-16"
    )
