"""A chat model as the rest of the package sees it: ask, and get a usable answer or the reason for none."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from cefr_simp.llm.cache import open_request_cache
from cefr_simp.llm.clients import Messages, Reply, clients_for
from cefr_simp.llm.endpoint import Endpoint, host_of
from cefr_simp.llm.prices import Budget, OverBudget
from cefr_simp.llm.replies import UnusableReply
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.llm.transport import ModelError, Transport
from cefr_simp.records import Cost, Problem
from cefr_simp.store import Store, digest

MODEL_ERROR = "model_error"
"""The kind of a failure that another run may not meet."""
UNUSABLE_REPLY = "unusable_reply"


@dataclass(frozen=True)
class Answer[Value]:
    value: Value | None
    cost: Cost
    failures: tuple[Problem, ...] = ()


class ChatModel:
    def __init__(self, settings: ModelSettings, transport: Transport, cache: Store | None) -> None:
        self.settings = settings
        self.price = transport.price
        self.urls = sorted(client.url for client, _ in transport.routes)
        self._transport = transport
        self._cache = cache

    async def ask[Value](
        self,
        messages: Messages,
        read: Callable[[str], Value],
        sample: int = 0,
        temperature: float | None = None,
    ) -> Answer[Value]:
        """`read` turns the reply into a value or raises UnusableReply. Only usable replies are cached."""
        model = self.settings
        temperature = model.temperature if temperature is None else temperature
        key = digest(
            [self.urls, model.spec, messages, temperature, model.max_tokens, model.extra_body, sample]
        )
        cost = Cost(calls=1, cached_calls=1)
        try:
            # Threads, since the cache may wait for another process and `read` may load word lists.
            if self._cache and (cached := await asyncio.to_thread(self._cache.get, key)) is not None:
                return Answer(await asyncio.to_thread(read, cached), cost)
            reply, cost = await self._transport.send(messages, temperature)
            return Answer(await asyncio.to_thread(self._accept, key, reply, read), cost)
        except UnusableReply as reason:
            return _failure(UNUSABLE_REPLY, f"The reply of {model.spec} {reason}.", cost)
        except ModelError as error:
            return _failure(MODEL_ERROR, str(error), Cost(calls=1))
        except OverBudget as error:
            return _failure(MODEL_ERROR, str(error), Cost())

    def _accept[Value](self, key: str, reply: Reply, read: Callable[[str], Value]) -> Value:
        if reply.refused or reply.finish_reason == "content_filter":
            raise UnusableReply("is a refusal")
        if reply.finish_reason in ("length", "error", "abort"):
            raise UnusableReply("is cut off; raise max_tokens or turn thinking off")
        value = read(reply.text)
        # If a twin request got there first, its reply counts, so that a rerun gives the same result.
        first = self._cache.put_if_absent(key, reply.text) if self._cache else reply.text
        return value if first == reply.text else read(first)


def _failure[Value](kind: str, message: str, cost: Cost) -> Answer[Value]:
    return Answer(None, cost, (Problem(kind=kind, message=message),))


class ChatModels:
    """The chat models of one run, with the endpoints, cache and budget that they share."""

    def __init__(
        self, models: list[ModelSettings], concurrency: int, cache: bool, max_cost: float | None
    ) -> None:
        clients = [clients_for(model) for model in models]
        users: dict[str, list[ModelSettings]] = {}
        for model, own in zip(models, clients, strict=True):
            for client in own:
                users.setdefault(host_of(client.url), []).append(model)
        self.endpoints = {host: _endpoint(host, sharing, concurrency) for host, sharing in users.items()}

        budget = Budget(max_cost)
        store = open_request_cache() if cache and models else None
        self.all = [
            ChatModel(
                model,
                Transport(model, [(client, self.endpoints[host_of(client.url)]) for client in own], budget),
                store,
            )
            for model, own in zip(models, clients, strict=True)
        ]

    def __getitem__(self, settings: ModelSettings) -> ChatModel:
        return next(model for model in self.all if model.settings == settings)


def _endpoint(host: str, models: list[ModelSettings], concurrency: int) -> Endpoint:
    """Where models on one host state different limits, the strictest holds."""
    return Endpoint(
        host,
        min((model.concurrency for model in models if model.concurrency), default=concurrency),
        min((model.requests_per_minute for model in models if model.requests_per_minute), default=None),
    )
