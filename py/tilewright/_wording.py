"""The library's messages name the program's flags. Here those become Python's keywords."""

import json
import re
from collections.abc import Iterator
from typing import Any

from . import _native

# A flag outside quotes, and the word after it, which may be its value.
FLAG = re.compile(
    r"""(?<![\w"`/-])--(?P<name>[a-z][a-z-]*)(?: (?P<word>' '|\.(?= )|\w[\w.@-]*\w|\w))?"""
)
UNKNOWN_FLAG = "no such flag; its flags are"


def with_keywords(message: str) -> str:
    """Writes `--lists matrix` as `lists="matrix"`, and `--cell-size` as `cell_size`."""
    start, is_unknown, names = message.partition(UNKNOWN_FLAG)
    if is_unknown:
        message = f"{start}no such keyword; its keywords are{names.replace('-', '_')}"
    return FLAG.sub(as_keyword, message)


def as_keyword(flag: re.Match[str]) -> str:
    name, word = flag["name"].replace("-", "_"), flag["word"]
    if word is None:
        return f"`{name}`"
    if word.isupper():
        return f"{name}=..."
    if word.isdigit() or word == "' '":
        return f"{name}={word}"
    if not word[0].isalpha() or word in choices():
        return f'{name}="{word}"'
    return f"`{name}` {word}"


def choices() -> frozenset[str]:
    """The words that are values of some key, and the colours of a PNG."""

    def words(schema: Any) -> Iterator[str]:
        if isinstance(schema, dict):
            yield from schema.get("enum", ())
            schema = list(schema.values())
        for part in schema if isinstance(schema, list) else ():
            yield from words(part)

    return frozenset(words(json.loads(_native.schema()))) | {"black", "white"}
