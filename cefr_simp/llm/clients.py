"""The two client libraries, each reduced to one request with no retries."""

import os
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass

from cefr_simp.errors import SetupError
from cefr_simp.llm.endpoint import host_of, is_loopback
from cefr_simp.llm.settings import ModelSettings

Messages = list[dict[str, str]]

_NO_KEY = "none"
"""Without some key, both libraries would fall back on the provider's key in the environment."""
_PLAIN_HEADERS = {
    "accept",
    "accept-encoding",
    "connection",
    "content-length",
    "content-type",
    "host",
    "user-agent",
    "x-stainless-raw-response",  # The OpenAI library reads this one back.
}
_PROVIDER_URLS = {
    "anthropic": "https://api.anthropic.com",
    "ollama_chat": "http://localhost:11434",
    "openrouter": "https://openrouter.ai",
}


class Reply(NamedTuple):
    text: str
    finish_reason: str | None
    refused: bool
    input_tokens: int | None
    output_tokens: int | None


class Client(Protocol):
    url: str
    """Where the text goes."""

    async def complete(self, messages: Messages, temperature: float) -> Reply: ...


def clients_for(model: ModelSettings) -> list[Client]:
    """One for each of the model's endpoints."""
    if model.provider == "openai" and model.api_base:
        return [OpenAICompatibleClient(model, url) for url in model.api_base]
    return [LiteLLMClient(model, url) for url in model.api_base or [None]]


def named_key(model: ModelSettings) -> str | None:
    if model.api_key_env is None:
        return None
    if key := os.environ.get(model.api_key_env, "").strip():
        return key
    # The name is not repeated, in case it is the key itself.
    raise SetupError(
        f"The key variable named for {model.spec} is not set. Give a variable's name, and export it."
    )


class OpenAICompatibleClient:
    def __init__(self, model: ModelSettings, url: str) -> None:
        from langchain_openai import ChatOpenAI
        from openai import DefaultAsyncHttpxClient
        from pydantic import SecretStr

        self.url = url
        self._key = named_key(model)
        # langchain-openai would rename max_tokens to a field that Ollama and llama.cpp ignore.
        limit = {"max_tokens": model.max_tokens} if model.max_tokens else {}
        self._chat = ChatOpenAI(
            model=model.name,
            base_url=url,
            api_key=SecretStr(_NO_KEY),
            openai_proxy=None,
            max_retries=0,
            timeout=model.timeout,
            use_responses_api=False,
            extra_body=limit | model.extra_body,
            http_async_client=DefaultAsyncHttpxClient(
                follow_redirects=False,
                event_hooks={"request": [self._own_headers_only]},
                # A proxy in the environment would else get the text that is meant for this machine.
                trust_env=not is_loopback(host_of(url)),
            ),
        )

    async def _own_headers_only(self, request: Any) -> None:
        """Drops the account headers that the libraries take from the environment: they are for OpenAI."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    async def complete(self, messages: Messages, temperature: float) -> Reply:
        message = await self._chat.ainvoke(messages, temperature=temperature)
        usage: Any = message.usage_metadata or {}
        return Reply(
            str(message.text),
            message.response_metadata.get("finish_reason"),
            bool(message.additional_kwargs.get("refusal")),
            usage.get("input_tokens"),
            usage.get("output_tokens"),
        )


class LiteLLMClient:
    def __init__(self, model: ModelSettings, api_base: str | None) -> None:
        self._litellm = _import_litellm()
        if model.provider not in self._litellm.provider_list:
            raise SetupError(
                f"Unknown provider in {model.spec!r}. Use litellm's provider/model, "
                "openai/NAME with --api-base, hf/NAME or a folder."
            )
        key = named_key(model) or (_NO_KEY if api_base else None)
        # Passed on explicitly, so that the host that is announced is the host that is used.
        api_base = api_base or _url_from_environment(model.provider)
        if key is None:
            self._require_key(model)
        self.url = (
            api_base
            or self._litellm.get_api_base(model.spec, {})
            or _PROVIDER_URLS.get(model.provider, f"the {model.provider} API")
        )
        if is_loopback(host_of(self.url)):
            _exempt_from_proxy(urlsplit(self.url).hostname or "")
        self._arguments = {
            "model": model.spec,
            "api_base": api_base,
            "api_key": key,
            "max_tokens": model.max_tokens,
            "timeout": model.timeout,
            "max_retries": 0,
            # Reasoning models refuse any temperature but their own.
            "drop_params": True,
            **model.extra_body,
        }

    def _require_key(self, model: ModelSettings) -> None:
        missing = self._litellm.validate_environment(model.spec)["missing_keys"]
        if keys := [name for name in missing if name.endswith("API_KEY")]:
            own_server = ", or give --api-base for your own server" if model.provider == "openai" else ""
            raise SetupError(f"{model.spec} needs a key. Set {' or '.join(keys)}{own_server}.")

    async def complete(self, messages: Messages, temperature: float) -> Reply:
        response = await self._litellm.acompletion(
            **{"messages": messages, "temperature": temperature, **self._arguments}
        )
        choice = response.choices[0]
        usage = getattr(response, "usage", None)
        return Reply(
            choice.message.content or "",
            choice.finish_reason,
            bool(getattr(choice.message, "refusal", None)),
            getattr(usage, "prompt_tokens", None),
            getattr(usage, "completion_tokens", None),
        )


def _url_from_environment(provider: str) -> str | None:
    prefix = provider.removesuffix("_chat").upper()
    return os.environ.get(f"{prefix}_BASE_URL") or os.environ.get(f"{prefix}_API_BASE")


def _exempt_from_proxy(hostname: str) -> None:
    """litellm has no proxy setting for one request, and heeds only this variable."""
    proxies = getproxies_environment()
    if proxies.keys() - {"no"} and not proxy_bypass(hostname):
        os.environ["no_proxy"] = ",".join(filter(None, (proxies.get("no"), hostname)))


def _import_litellm() -> Any:
    # Otherwise the import downloads a price list and reads keys from any .env file nearby.
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm

    litellm.suppress_debug_info = True
    litellm.telemetry = False
    return litellm
