"""Write the table of docs/settings.md from the Settings model."""

import re
from pathlib import Path
from typing import Any

from alien_city.settings import Settings

PAGE = Path(__file__).parent.parent / "docs" / "settings.md"
TABLE = re.compile(r"^\| setting \|.*\n(?:\|.*\n)*", re.MULTILINE)


def allowed(field: dict[str, Any]) -> str:
    if "maximum" in field:
        return f"{field['minimum']:,g} to {field['maximum']:,g}"
    if "enum" in field:
        return " or ".join(field["enum"])
    if "anyOf" in field:
        return "all, or a list of places"
    if field.get("items", {}).get("type") == "number":
        return f"1 to {field['maxItems']} numbers, each {allowed(field['items'])}"
    if field["title"].endswith("Trees"):
        return "a tree's name, or shares"
    return f"1 to {field['maxItems']} names" if "maxItems" in field else "a name"


def written(default: Any) -> str:
    if isinstance(default, list):
        return ", ".join(map(written, default))
    return default if isinstance(default, str) else f"{default:g}"


def current_page() -> str:
    rows = [("setting", "default", "range", "unit", "meaning"), ("---",) * 5]
    rows += [
        (
            f"`{name}`",
            written(field["default"]),
            allowed(field),
            field["unit"],
            field["description"],
        )
        for name, field in Settings.model_json_schema()["properties"].items()
    ]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return TABLE.sub(lambda _: table, PAGE.read_text(encoding="utf-8"), count=1)


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
