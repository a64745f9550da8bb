"""Lists the public declarations of a generated C++ file, in a form that ignores spelling.

Comments, bodies, parameter names, `inline` and namespace qualifiers are dropped. The file is
read as text, because a generated file does not compile by itself.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

Tokens = list[str]

OPAQUE = r"""//[^\n]* | /\*.*?\*/ | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' """
FLAGS = re.DOTALL | re.VERBOSE
TOKEN = re.compile(OPAQUE + r"| \#(?:\\\n|[^\n])* | ~?\w+ | :: | -> | [=!]= | \S", FLAGS)
BRACE = re.compile(OPAQUE + "| [{}]", FLAGS)
# tdr's own helpers, which are no part of the interface.
HELPER_NAMESPACE = "tdr_detail"
# Nor is what only makes ops compile faster.
FOR_SPEED = re.compile(
    r"^MLIR_\w+_TYPE_ID\(.*::Properties\)$|LLVM_ATTRIBUTE_(?:NOINLINE|MINSIZE)",
    re.MULTILINE,
)
# One type, which MLIR has renamed and tdr asks the compiler for.
RAW_PROPERTIES = re.compile(r"(?:::)?mlir::(?:OpaqueProperties|PropertyRef)|(?:::)?\w+::RawProperties")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
NESTING = dict.fromkeys("([{<", 1) | dict.fromkeys(")]}>", -1)
CLASS_KEYWORDS = {"class", "struct", "union", "enum"}
TYPE_WORDS = {"int", "unsigned", "long", "short", "char", "double", "const"}
NOT_A_TYPE = {"const", "typename", "struct", "class", "enum", "volatile"}


@dataclass(frozen=True)
class Declaration:
    """One declaration. `scope` holds the macro, namespaces and classes around it."""

    scope: tuple[str, ...]
    text: str
    # For a function: its class, name and parameter types, which its definition repeats.
    function: str | None = None
    has_body: bool = False
    is_public: bool = True

    def is_repeat(self) -> bool:
        """Whether this defines, outside its class, a member that is declared inside."""
        return self.has_body and bool(re.search(r"::(~?\w+|operator.*)$", self.text.split("(")[0]))


def read(source: str) -> list[Declaration]:
    source = RAW_PROPERTIES.sub("RawProperties", FOR_SPEED.sub("", source))
    opened = re.findall(r"^ *namespace +([\w:]+) *\{", source, re.MULTILINE)
    namespaces = {part for name in opened for part in name.split("::")}
    source = re.sub(r"namespace +", "namespace ", source)
    source = re.sub(r"(?<!namespace )(?:::|\b)(?:mlir|llvm|std)::|(?<![\w>])::", " ", source)
    return list(Reader(source, namespaces).members((), "", visible=True, public=True))


def plain(token: str) -> str:
    """A raw string literal as an ordinary one; any other token as it is."""
    raw = re.fullmatch(r'R"(\w*)\((.*)\)\1"', token, re.DOTALL) if token[0] == "R" else None
    return json.dumps(raw[2]) if raw else token


class Reader:
    def __init__(self, source: str, namespaces: set[str]) -> None:
        self.source, self.position = source, 0
        self.tokens = self.scan()
        self.namespaces = namespaces
        self.macros: list[str] = []

    def scan(self) -> Iterator[str]:
        while found := TOKEN.search(self.source, self.position):
            self.position = found.end()
            if not found[0].startswith(("//", "/*")):
                yield plain(found[0])

    def skip_body(self) -> None:
        depth = 1
        for found in BRACE.finditer(self.source, self.position):
            depth += (found[0] == "{") - (found[0] == "}")
            if depth == 0:
                self.position = found.end()
                return

    def members(
        self, scope: tuple[str, ...], owner: str, *, visible: bool, public: bool
    ) -> Iterator[Declaration]:
        """Reads up to the brace that closes the class `owner`, or a namespace."""
        head: Tokens = []
        for token in self.tokens:
            if token[0].isalnum() or token == "::":
                head.append(token)
                continue
            place = (*self.macros, *scope)
            shown = visible and public
            if token == "}":
                break
            if token.startswith("#"):
                if head and token.startswith("#endif"):
                    # The lists under GET_OP_LIST and its kin end with no semicolon.
                    yield Declaration(place, self.spell(head))
                    head = []
                yield from self.directive(token)
            elif token == ":" and head in (["public"], ["protected"], ["private"]):
                # Subclasses of generated classes use the protected members.
                public, head = head != ["private"], []
            elif token == "{" and head == ["extern", '"C"']:
                yield from self.members(("C",), "", visible=True, public=True)
                head = []
            elif token in "([" or (token == "{" and starts_value(head)):
                head += [token, *self.group(token)]
                if token == "(" and re.fullmatch(r"[A-Z]+_[A-Z_]+", head[0]):
                    yield Declaration(place, self.spell(head), is_public=shown)
                    head = []
            elif token not in ";{":
                head.append(token)
            elif token == "{" and head[:1] == ["namespace"]:
                names = tuple(name for name in head[1:] if name != "::")
                is_api = bool(names) and not names[0].startswith(HELPER_NAMESPACE)
                yield from self.members(scope + names, "", visible=visible and is_api, public=True)
                head = []
            elif token == "{" and (name := class_name(head)):
                yield Declaration(place, self.spell(head), is_public=shown)
                if name[0] == "enum":
                    for case in split(self.group("{")[:-1]):
                        yield Declaration((*place, name[1]), self.spell(case), is_public=shown)
                else:
                    inner, is_struct = self.spell(name[1:]), name[0] != "class"
                    yield from self.members(
                        (*scope, inner), name[1], visible=shown, public=is_struct
                    )
                head = []
            else:
                if token == "{":
                    self.skip_body()
                if head and "friend" not in head:
                    text, function = self.signature(head, owner)
                    has_body = token == "{" or head[-2:] in (["=", "default"], ["=", "delete"])
                    yield Declaration(place, text, function, has_body, shown)
                head = []

    def directive(self, line: str) -> Iterator[Declaration]:
        keyword, *words = re.findall(r"\w+", line.split("//")[0])
        if keyword.startswith("if"):
            self.macros.append("|".join(word for word in words if word != "defined"))
        elif keyword == "endif":
            self.macros.pop()
        elif keyword in ("define", "undef"):
            yield Declaration(tuple(self.macros), f"#{keyword} {words[0]}")

    def group(self, opener: str) -> Tokens:
        """The tokens up to and with the bracket that closes `opener`."""
        depth, closer, tokens = 1, CLOSERS[opener], []
        for token in self.tokens:
            tokens.append(token)
            depth += (token == opener) - (token == closer)
            if depth == 0:
                break
        return tokens

    def signature(self, head: Tokens, owner: str) -> tuple[str, str | None]:
        """The text of a declaration and, if it is a function's, its identity."""
        head = [token for token in head if token != "inline"]
        start = parameter_list(head)
        if start is not None and head[start + 1] == "*":
            # A field that points to a function.
            text, _ = self.signature(
                head[:start] + head[start + 2 : start + 3] + head[start + 4 :], ""
            )
            return f"pointer to {text}", None
        if start is None:
            return self.spell(head), None
        end = next(i for i, _, depth in nested(head) if i > start and depth == 0)
        before, after = head[:start], head[end + 1 :]
        if ":" in after:
            after = after[: after.index(":")]
        types, parameters = [], []
        for parameter in split(head[start + 1 : end]):
            cut = parameter.index("=") if "=" in parameter else len(parameter)
            types.append(self.spell(without_name(parameter[:cut])))
            parameters.append(f"{types[-1]} {self.spell(parameter[cut:])}".strip())
        text = f"{self.spell(before)}({', '.join(parameters)}) {self.spell(after)}".strip()
        qualifier = re.search(r"(\w+)(?: <[^<>]*>)?::(~?\w+|operator.*)$", self.spell(before))
        owner = qualifier[1] if qualifier else owner
        return text, f"{owner}::{before[-1]}({', '.join(types)}){'const' in after}"

    def spell(self, tokens: Tokens) -> str:
        kept: Tokens = []
        for token in tokens:
            if token == "::" and kept and kept[-1] in self.namespaces:
                kept.pop()
            else:
                kept.append(token)
        return " ".join(kept).replace(" :: ", "::").replace(" ,", ",")


def nested(tokens: Tokens) -> Iterator[tuple[int, str, int]]:
    """Each token with its index and the number of brackets that are open after it."""
    depth = 0
    for index, token in enumerate(tokens):
        step = NESTING.get(token)
        if step and (token in "()" or "operator" not in tokens[max(index - 2, 0) : index]):
            depth += step
        yield index, token, depth


def split(tokens: Tokens) -> list[Tokens]:
    parts: list[Tokens] = [[]]
    for _, token, depth in nested(tokens):
        if token == "," and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def parameter_list(head: Tokens) -> int | None:
    """The index of the `(` that opens a function's parameters."""
    for index, token, depth in nested(head):
        if token == "=" and depth == 0 and "operator" not in head[:index]:
            break
        if token == "(" and depth == 1 and index and head[index - 1] != "decltype":
            return index
    return None


def without_name(parameter: Tokens) -> Tokens:
    *before, last = parameter
    is_name = last.isidentifier() and last not in TYPE_WORDS and before[-1:] != ["::"]
    return before if is_name and set(before) - NOT_A_TYPE else parameter


def starts_value(head: Tokens) -> bool:
    """Whether a `{` after `head` belongs to an initializer."""
    outer = [token for _, token, depth in nested(head) if depth == 0]
    if ")" in outer:
        return ":" in outer and head[-1] not in ")}"
    return head[:1] != ["namespace"] and class_name(head) is None


def class_name(head: Tokens) -> Tokens | None:
    """The keyword and the name, if `head` starts a class or an enum."""
    for index, token, depth in nested(head) if CLASS_KEYWORDS.intersection(head) else ():
        if depth == 0 and token in CLASS_KEYWORDS:
            rest = head[index + 1 :]
            rest = rest[: rest.index(":")] if ":" in rest else rest
            if rest[:1] == ["["]:
                rest = rest[len(rest) - rest[::-1].index("]") :]
            return [token, *([word for word in rest if word != "class"] or ["(unnamed)"])]
    return None
