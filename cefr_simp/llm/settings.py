"""How to reach a model."""

import re
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from cefr_simp.records import Settings, listed


def _checked_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.username or parts.password or parts.query:
        raise ValueError("keep keys out of the URL, which is logged; name a variable in api_key_env")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError(f"{url!r} is not a URL such as http://localhost:8000/v1")
    return url.rstrip("/")


class Price(Settings):
    """US dollars for a million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class ModelSettings(Settings):
    spec: str
    """litellm's provider/model, or hf/NAME or a folder for a model that runs here."""
    api_base: Annotated[
        tuple[Annotated[str, AfterValidator(_checked_url)], ...], BeforeValidator(listed)
    ] = ()
    """The server's URL, or several to spread the load over."""
    api_key_env: str | None = None
    """The variable that holds the key. Without it, no key is sent to an `api_base`."""
    temperature: NonNegativeFloat = 0.7
    max_tokens: PositiveInt | None = None
    extra_body: dict[str, Any] = {}
    """Further request fields, such as the one that turns thinking off."""
    timeout: PositiveFloat = 180
    attempts: PositiveInt = 5
    concurrency: PositiveInt | None = None
    """Requests in flight at each endpoint. By default, the profile's."""
    requests_per_minute: PositiveFloat | None = None
    """At each endpoint."""
    price: Price | None = None
    """By default, litellm's listed price."""

    @model_validator(mode="before")
    @classmethod
    def _from_spec(cls, value: object) -> object:
        return {"spec": value} if isinstance(value, str) else value

    @field_validator("extra_body")
    @classmethod
    def _holds_no_key(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if any(re.search("key|secret|header|api_base|base_url", name, re.I) for name in fields):
            raise ValueError("keys and hosts do not belong here; use api_key_env and api_base")
        return fields

    @model_validator(mode="after")
    def _names_a_model(self) -> Self:
        if not self.is_local and (not self.provider or not self.name or self.spec.startswith((".", "~"))):
            raise ValueError(f"{self.spec!r} is neither a folder nor provider/model, such as openai/gpt-5")
        return self

    @property
    def provider(self) -> str:
        return self.spec.partition("/")[0]

    @property
    def name(self) -> str:
        return self.spec.partition("/")[2]

    @property
    def is_local(self) -> bool:
        return not self.api_base and (self.provider == "hf" or Path(self.spec).is_dir())
