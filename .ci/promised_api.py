"""Prints rustdoc's JSON of an inner crate, with only the items that the library exports again.

The inner crates promise nothing else, so nothing else counts when their API is compared.

    promised_api.py tilewright.json tilewright_model.json
"""

import json
import sys
from pathlib import Path
from typing import Any


def root_module(crate: dict[str, Any]) -> dict[str, Any]:
    module: dict[str, Any] = crate["index"][str(crate["root"])]["inner"]["module"]
    return module


def exported_names(library: dict[str, Any]) -> set[str]:
    """The names that the library's documented `pub use` lines take from other crates."""
    items = [library["index"][str(number)] for number in root_module(library)["items"]]
    return {
        item["inner"]["use"]["name"]
        for item in items
        if "use" in item["inner"]
        and item["inner"]["use"]["source"].startswith("tilewright_")
        and "doc(hidden)" not in str(item["attrs"])
    }


def name_of(item: dict[str, Any]) -> str:
    return str(item["name"] or item["inner"]["use"]["name"])


def main() -> None:
    library, inner = (json.loads(Path(path).read_text()) for path in sys.argv[1:])
    promised, root = exported_names(library), root_module(inner)
    root["items"] = [it for it in root["items"] if name_of(inner["index"][str(it)]) in promised]
    if not root["items"]:
        sys.exit(f"the library exports nothing of {sys.argv[2]}, so nothing would be compared")
    json.dump(inner, sys.stdout)


if __name__ == "__main__":
    main()
