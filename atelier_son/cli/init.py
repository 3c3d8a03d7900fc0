"""`atelier-son init`: making a shop's folder."""

import json
import re
import secrets
import shlex
import shutil
import tomllib
from pathlib import Path
from typing import Any

import click

_BLANK = Path(__file__).with_name("blank")
_DEMO = Path(__file__).parents[1] / "demo"
_PRIVATE = (".env", "shop.db*", "index/", "audit.jsonl*")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--demo", is_flag=True, help="Start from the demo's products, customers, orders and answers.")
@click.option("--name", help="The name that customers read. Default: the folder's.")
@click.option("--currency", default="EUR", show_default=True, help="The currency of all prices.")
def init(folder: Path, demo: bool, name: str | None, currency: str) -> None:
    """Create a shop's folder, with its settings and a secret. No file is overwritten."""
    from babel.numbers import is_currency

    if not is_currency(currency := currency.upper()):
        raise click.BadParameter("should be a currency code such as EUR, CHF or XOF.", param_hint="--currency")
    if (folder / "shop.toml").exists():
        raise click.ClickException(f"{folder} is already a shop: edit its shop.toml, or choose another folder.")
    values = tomllib.loads((_DEMO / "shop.toml").read_text("utf-8")) if demo else {}
    folder_name = " ".join(re.split(r"[-_\s]+", folder.resolve().name)).strip()
    default_name = values.get("name") or folder_name[:1].upper() + folder_name[1:] or "Ma boutique"
    values |= {"name": " ".join((name or "").split()) or default_name, "currency": currency}
    try:
        _write(folder, _DEMO if demo else _BLANK, values)
    except OSError as error:
        raise click.ClickException(f"Cannot write in {folder}: {error.strerror}. Choose another folder.") from None
    shop = f"--shop {shlex.quote(str(folder))}"
    click.echo(
        f"Created {values['name']} in {folder}. Its settings are in shop.toml, and its answers in faq.md.\nNext:"
    )
    if not demo:
        click.echo(f"  atelier-son import YOUR-EXPORT.csv {shop}")
    click.echo(f"  atelier-son chat {shop}")


def _write(folder: Path, model: Path, values: dict[str, Any]) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # Its database will hold customers' details.
    for source in (*model.glob("*.csv"), *model.glob("*.md")):
        if not (folder / source.name).exists():
            shutil.copyfile(source, folder / source.name)
    for pattern in _PRIVATE:
        _add_line(folder / ".gitignore", pattern, unless=f"^{re.escape(pattern)}$")
    (env := folder / ".env").touch(0o600)
    env.chmod(0o600)
    _add_line(env, f"ATELIER_SON_SECRET={secrets.token_urlsafe(48)}", unless=r"^(export )?ATELIER_SON_SECRET *= *\S")
    # Last, since it is what makes the folder a shop: after a failure, `init` can run again.
    (folder / "shop.toml").write_text(_filled((_BLANK / "shop.toml").read_text("utf-8"), values), "utf-8")


def _filled(template: str, values: dict[str, Any]) -> str:
    """`template`, with the first line of each key set to its value."""
    for key, value in values.items():
        if isinstance(value, dict):
            template = _filled(template, value)
        elif line := re.search(rf"^(# )?{key} = .*", template, re.MULTILINE):
            setting = f"{key} = {json.dumps(value, ensure_ascii=False)}"  # A JSON value is also a TOML one.
            template = template[: line.start()] + setting + template[line.end() :]
    return template


def _add_line(path: Path, line: str, *, unless: str) -> None:
    with path.open("a+", encoding="utf-8", errors="replace") as file:
        file.seek(0)
        text = file.read()
        if not re.search(unless, text.lstrip("\ufeff"), re.MULTILINE):
            file.write(f"\n{line}\n" if text and not text.endswith("\n") else f"{line}\n")
