"""`alien-city schemas`."""

import json

import typer


def schemas() -> None:
    """Print the setting with which a text editor completes levels and prefabs.

    It is for the YAML language server, which VS Code's YAML extension, Neovim, Zed and others use.
    """
    from alien_city.level.json_schemas import published

    files = {each.path.absolute().as_uri(): each.files for each in published()}
    typer.echo(json.dumps({"yaml.schemas": files}, indent=2))
