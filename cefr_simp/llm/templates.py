"""Prompt templates: the user's folder first, then the language's, then the shared ones."""

from importlib.resources import files
from pathlib import Path

from jinja2 import DictLoader, StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from cefr_simp.errors import SetupError
from cefr_simp.files.reader import open_text
from cefr_simp.languages import Language
from cefr_simp.llm.clients import Messages
from cefr_simp.store import digest


def quoted(text: str, tag: str) -> str:
    """`text`, unaltered, between tags that it cannot close, so that it stays data."""
    if "</" in text:
        tag = f"{tag}-{digest(text)[:8]}"
    return f"<{tag}>\n{text}\n</{tag}>"


class Prompts:
    def __init__(self, language: Language, own_folder: Path | None = None) -> None:
        shipped = files("cefr_simp.prompts")
        sources = {
            file.name: file.read_text(encoding="utf-8")
            for folder in (shipped / "shared", shipped / language.code)
            for file in folder.iterdir()
            if file.name.endswith(".jinja")
        }
        if own_folder is not None:
            sources |= _own_templates(own_folder)
        self.version = digest(sources)[:12]
        self._environment = SandboxedEnvironment(
            loader=DictLoader(sources), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        self._environment.filters["quoted"] = quoted
        self._environment.globals["language"] = language.name

    def render(self, name: str, **values: object) -> Messages:
        """A message for each of the template's `system` and `user` blocks."""
        try:
            template = self._environment.get_template(f"{name}.jinja")
            context = template.new_context(values)
            return [
                {"role": role, "content": "".join(template.blocks[role](context)).strip()}
                for role in ("system", "user")
                if role in template.blocks
            ]
        except TemplateError as error:
            raise SetupError(f"The prompt {name}.jinja is faulty: {error}.") from error


def _own_templates(folder: Path) -> dict[str, str]:
    sources = {}
    for path in folder.glob("*.jinja"):
        with open_text(path) as stream:
            sources[path.name] = stream.read()
    if not sources:
        raise SetupError(f"There are no .jinja prompts in {folder}. Check `prompts` in the profile.")
    return sources
