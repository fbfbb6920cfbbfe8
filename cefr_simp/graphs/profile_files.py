"""Reads profiles from TOML."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cefr_simp.errors import SetupError, describe_invalid
from cefr_simp.files.reader import open_text
from cefr_simp.records import Settings

_SHIPPED = Path(str(files("cefr_simp.agent")))
_PATH_KEYS = {
    "models",
    "spec",
    "prompts",
    "bank",
    "lexicons",
    "word_list",
    "classifier",
    "encoder",
    "stanza_folder",
}


def shipped_profiles() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def read_profile(name: str) -> dict[str, Any]:
    """A shipped profile or a file, with the profiles that it extends."""
    return _read(name, Path(), ())


def profile_section[Section: Settings](
    agent: str | None, key: str, kind: type[Section], options: Mapping[str, Any]
) -> Section:
    """One table of a profile, for the commands that need no more. `options` are laid over it."""
    return validated(
        kind, merged(read_profile(agent) if agent else {}, {key: options})[key], "these settings"
    )


def validated[Section: Settings](kind: type[Section], settings: Mapping[str, Any], what: str) -> Section:
    try:
        return kind.model_validate(settings)
    except ValidationError as error:
        raise SetupError(f"Cannot use {what}: {describe_invalid(error)}.") from None


def _read(name: str, folder: Path, extended_by: tuple[Path, ...]) -> dict[str, Any]:
    path = _SHIPPED / f"{name}.toml" if name in shipped_profiles() else folder / name
    if not path.is_file():
        raise SetupError(
            f"There is no profile {name!r}. Give a TOML file, or one of: {', '.join(shipped_profiles())}."
        )
    if path.resolve() in extended_by:
        raise SetupError(f"The profile {path} extends itself. Remove one `extends`.")
    try:
        with open_text(path) as stream:
            settings = _beside(tomllib.loads(stream.read()), path.parent)
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{path} is not valid TOML: {error}.") from None
    if "extends" not in settings:
        return settings
    base = _read(str(settings.pop("extends")), path.parent, (*extended_by, path.resolve()))
    return merged(base, settings)


def _beside(value: Any, folder: Path, key: str = "") -> Any:
    """With the files that lie beside the profile named so that they are found from anywhere."""
    if isinstance(value, dict):
        return {name: _beside(item, folder, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_beside(item, folder, key) for item in value]
    if key in _PATH_KEYS and isinstance(value, str) and (folder / value).exists():
        return str((folder / value).resolve())
    return value


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        # A model is replaced whole, so that it never inherits another model's server or key.
        is_section = key != "model" and isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if is_section else value
    return result
