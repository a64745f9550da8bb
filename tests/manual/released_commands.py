"""Runs the `tdr` commands and flags that a released manual shows, on real inputs."""

import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from pages import Page, spans
from reader import HERE, MLIR, Reader, copy_mlir_files

COMMAND = re.compile(r"tdr(-tblgen)? ")
FLAG = re.compile(r"--?[A-Za-z]")

# What stands for a placeholder: after this word, or else anywhere.
PLACEHOLDERS = {
    "FILE": "Shop.td",
    "-o FILE": "out",
    "-d FILE": "out.d -o out",
    "OUT": "out",
    "DEPFILE": "out.d",
    "PATH": "Shop.td",
    "--exclude PATH": "Draft.td",
    "FOLDER": "old",
    "DIR": "$MLIR/include",
    "OLD": "old",
    "NEW": "old",
    "MANIFEST": "tdr.toml",
    "OP": "shop.count",
    "NAME": "shop",
    "--def NAME": "Shop_CountOp",
    "--class NAME": "Op",
    "--trait NAME": "Pure",
    "--allow NAME": "deprecated",
    "--warn NAME": "deprecated",
    "--deny NAME": "deprecated",
    "-gen-NAME": "-gen-op-doc",
    "--generator=NAME": "--generator=op-doc",
    "GENERATOR": "doc",
    "FLAGS": "-gen-op-decls Shop.td -I $MLIR/include",
    "RELEASE": "22",
    "URL": "$LOCAL_LLVM",
    "SHELL": "bash",
    "REGEX": "count",
    "PREFIX": "::shop::",
    "N": "22",
}

# The values of flags that a page names without one. A limit gets `LIMIT`.
VALUES = {
    "-I --old-include --new-include --tablegen-extra-dir": "$MLIR/include",
    "-D -name -prefix --pass-group --module-name --dialect-name": "Shop",
    "--dialect -dialect -bind-dialect -attrdefs-dialect -typedefs-dialect": "shop",
    "-dialect-extension --bytecode-dialect -bytecode-dialect": "shop",
    "--only --skip -op-include-regex -op-exclude-regex": "count",
    "--op-shard-count -op-shard-count": "2",
    "--compilation-database --tablegen-compilation-database": "commands.yml",
    "-j": "2",
    "--log": "error",
    "-o": "out",
    "-d": "out.d -o out",
    "--op": "shop.count",
    "--def": "Shop_CountOp",
    "--trait": "Pure",
    "--allow --warn --deny": "all",
    "--flavor": "reactant",
    "--error-format": "short",
    "--on-deprecated": "warn",
}
LIMIT = "1000000"

# The operands of a command that a page names without any.
OPERANDS = {
    "eval": "Shop.td",
    "ops": "Shop.td",
    "check": "Shop.td",
    "fmt": "Shop.td",
    "diff": "Shop.td Shop.td",
    "fetch": "22",
    "gen": "doc Shop.td",
    "gen julia": "Shop.td",
    "gen doc": "Shop.td",
    "gen rewriters": "Shop.td",
    "tblgen": "Shop.td -I $MLIR/include",
}

# The commands that a flag on each page may belong to. A page that is not here shows the flags of
# `tdr gen`, or with one dash those of the drop-in.
DROP_IN = "tdr-tblgen Shop.td -I $MLIR/include"
OWNERS = {
    "architecture": ["tdr eval", "tdr build"],
    "build": ["tdr build"],
    "cli": ["tdr eval", "tdr gen", DROP_IN],
    "diff": ["tdr diff old old", "tdr diff"],
    "editors": ["tdr lsp"],
    "fmt": ["tdr fmt"],
    "json": ["tdr ops", "tdr eval"],
    "julia": ["tdr gen julia"],
    "language": ["tdr eval"],
    "library": ["tdr eval"],
    "lints": ["tdr check"],
    "ops": ["tdr ops", "tdr eval"],
    "performance": [DROP_IN],
    "projects": ["tdr check old", "tdr fetch"],
    "python": ["tdr gen python-op-bindings Shop.td"],
    "python-api": ["tdr eval", "tdr diff"],
}

# These look like flags, but are parts of names, or belong to other tools.
NO_FLAGS = {"-decls", "-defs", "-gen-", "-debug", "-O0", "-O2", "-Wmaybe-uninitialized"}
NO_FLAGS |= {"--target", "--profile", "--compatibility"}
NO_FLAGS |= {"--override_repository", "-UMLIR_TABLEGEN_PROJECT"}


def check(reader: Reader, files: Mapping[str, Page]) -> Iterator[tuple[str, str | None]]:
    for page in files.values():
        if page.path.endswith(".md"):
            folder = reader.new_folder(page.path)
            supply_inputs(folder, page, files)
            for name, fault in check_page(reader, folder, page):
                yield f"{page.path}: {name}", fault


def check_page(reader: Reader, folder: Path, page: Page) -> Iterator[tuple[str, str | None]]:
    def fault_of(command: str) -> str | None:
        return reader.run(command, folder).fault()

    for block in page.blocks("console"):
        # The pages show only what goes to standard output.
        setup = "exec 2>/dev/null; "
        for command, shown in block.commands():
            if command.startswith("cd "):
                setup += f"{command} && "
            else:
                yield command, reader.run(setup + command, folder).fault(shown)

    lines = [line for block in page.blocks("sh") for line in block.text.splitlines()]
    lines = [line.partition(" #")[0].strip() for line in lines]
    for written in dict.fromkeys([*lines, *spans(page.prose), *named_in_tables(page)]):
        if COMMAND.match(written):
            for command in spellings(written):
                yield written, fault_of(completed(command))
        elif FLAG.match(written) and written not in NO_FLAGS and written[-1] != "*":
            is_of_drop_in = re.match(r"-\w[\w-]", written)
            owners = OWNERS.get(Path(page.path).stem, ["tdr gen"])
            for flag in spellings(written):
                faults = []
                for owner in [DROP_IN] if is_of_drop_in else owners:
                    faults.append(fault_of(completed(f"{owner} {flag}")))
                    if not faults[-1]:
                        break
                yield written, faults[-1] and "\n".join(filter(None, faults))


def named_in_tables(page: Page) -> Iterator[str]:
    """A command for each lint and each generator that a table lists."""
    for lint in spans(" ".join(page.column("Lint"))):
        yield f"tdr check --allow {lint}"
    for name in spans(" ".join([*page.column("Generator"), *page.column("Name")])):
        file = "Bytecode.td" if name == "bytecode" else "Shop.td"
        if name not in NO_FLAGS:
            for ending in ("decls", "defs"):
                yield f"tdr gen {name.replace('*', ending)} {file}"


def spellings(synopsis: str) -> list[str]:
    """The synopsis without its optional parts and with each, and with each of its choices."""
    if choices := re.fullmatch(r"(.*=)(\w+(?:\|\w+)+)", synopsis):
        return [choices[1] + choice for choice in choices[2].split("|")]
    optional = re.compile(r" \[(.*?)\]")
    with_each = (
        f"{synopsis[: it.start()]} {it[1]}{synopsis[it.end() :]}"
        for it in optional.finditer(synopsis)
    )
    return [optional.sub("", it).replace("...", "") for it in (synopsis, *with_each)]


def completed(command: str) -> str:
    """The command with values for its placeholders, and with the values and operands it lacks."""
    written, words = command.split(), []
    for before, word, after in zip(["", *written], written, [*written[1:], None], strict=False):
        words.append(PLACEHOLDERS.get(f"{before} {word}") or PLACEHOLDERS.get(word, word))
        if after is None or FLAG.match(after):
            words += [value for flags, value in VALUES.items() if word in flags.split()]
            words += [LIMIT] if word.startswith("--max-") else []
    command = " ".join(words)
    verb, *rest = command.removeprefix("tdr ").split(" -", 1)
    if verb in OPERANDS and not re.search(r"\.td\b| \.$", "".join(rest)):
        command += f" {OPERANDS[verb]}"
    return command


def supply_inputs(folder: Path, page: Page, files: Mapping[str, Page]) -> None:
    """Puts the files that a page's commands name into the folder where they run."""
    shutil.copytree(HERE / "inputs", folder, dirs_exist_ok=True)
    [bytecode] = files["docs/bytecode.md"].blocks("tablegen")
    (folder / "Bytecode.td").write_text(bytecode.text)
    [manifest] = files["docs/build.md"].blocks("toml")
    text = "".join(block.text for block in page.blocks("sh", "console"))
    if "tdr build" in page.text:
        (folder / "tdr.toml").write_text(manifest.text)
        (folder / "mlir-td").symlink_to(MLIR)
        text += manifest.text
    if re.search(r"[ /]include[ /]", text):
        copy_mlir_files(folder / "include")
        (folder / "mlir").mkdir()
        (folder / "mlir/include").symlink_to("../include")
    elif "tdr tblgen" in text:
        # Without `-I`, the drop-in looks only in the working directory.
        (folder / "mlir").symlink_to(MLIR / "include/mlir")
    for name in re.findall(r"[\w/]+\.td\b", text):
        file = folder / name
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text_of(file.name), encoding="utf-8")
    for name in re.findall(r"examples/\S+", text):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(files[name].text, encoding="utf-8")
        (folder / name).chmod(0o755)


def text_of(name: str) -> str:
    """MLIR's file of that name, or else the small dialect."""
    of_mlir = sorted((MLIR / "include/mlir/Dialect").glob(f"*/IR/{name}"))
    return of_mlir[0].read_text(encoding="utf-8") if of_mlir else 'include "Shop.td"\n'
