"""Writes models/schemas/ from the pydantic models. Run it after changing one of them."""

from alien_city.level.json_schemas import FOLDER, published

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for each in published():
        each.path.write_text(each.text(), encoding="utf-8", newline="\n")
