"""Self-contained HTML reports: one file, with no script and nothing fetched."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from cefr_simp.diff import word_diff


def render(template: str, **context: object) -> str:
    """Fills a template that extends `base.html`. Every value is escaped, so users' text stays text."""
    return _environment().get_template(template).render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["word_diff"] = word_diff
    return environment
