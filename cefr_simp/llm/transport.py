"""Gets one reply from a model: endpoints, limits and retries, written once above both clients."""

import asyncio
import os
import re
from collections.abc import Sequence
from time import monotonic

from tenacity import AsyncRetrying, RetryCallState, wait_exponential_jitter

from cefr_simp.errors import SetupError
from cefr_simp.llm.clients import Client, Messages, Reply
from cefr_simp.llm.endpoint import Endpoint
from cefr_simp.llm.faults import Fault, Kind
from cefr_simp.llm.prices import Budget, estimated_tokens, price_of
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.records import Cost

_BACKOFF = wait_exponential_jitter(multiplier=0.5, max=30, jitter=0.25)
_LONGEST_RETRY_AFTER = 300
_GIVE_UP_SECONDS = 5
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD")


class ModelError(Exception):
    """A call failed for good. Other calls may still work."""


class Transport:
    def __init__(
        self, model: ModelSettings, routes: Sequence[tuple[Client, Endpoint]], budget: Budget
    ) -> None:
        self.routes = routes
        self.price = price_of(model)
        self._model = model
        self._budget = budget
        self._dearest_call = 0.0
        self._given_up: tuple[float, ModelError | SetupError] | None = None
        if budget.limit is not None and self.price is None:
            raise SetupError(
                f"A cost limit needs the price of {model.spec}. "
                "Give the model price = { input = ..., output = ... } in a profile."
            )

    async def send(self, messages: Messages, temperature: float) -> tuple[Reply, Cost]:
        retrying = AsyncRetrying(retry=self._worth_retrying, wait=_wait, reraise=True)
        try:
            return await retrying(self._attempt, messages, temperature)
        except Fault as fault:
            error = self._explain(fault)
        # Raised out here, since the library's exception holds the request and its key.
        raise error

    async def _attempt(self, messages: Messages, temperature: float) -> tuple[Reply, Cost]:
        client, endpoint = min(self.routes, key=lambda route: route[1].busyness())
        prompt_tokens = sum(estimated_tokens(message["content"]) for message in messages)
        async with endpoint.slot():
            if self._given_up and monotonic() < self._given_up[0]:
                raise self._given_up[1].with_traceback(None)
            first_guess = self._usd(prompt_tokens, prompt_tokens // 4)
            async with self._budget.reserve(lambda: self._dearest_call or first_guess):
                try:
                    async with asyncio.timeout(self._model.timeout):
                        reply = await client.complete(messages, temperature)
                except Exception as error:
                    raise self._noted(Fault(error, endpoint.host, self._secrets()), endpoint) from None
                return reply, self._charge(reply, prompt_tokens)

    def _noted(self, fault: Fault, endpoint: Endpoint) -> Fault:
        if fault.kind in (Kind.UNREACHABLE, Kind.TRANSIENT):
            endpoint.avoid()
        if fault.retry_after is not None and fault.retry_after <= _LONGEST_RETRY_AFTER:
            endpoint.pause(fault.retry_after)
        if fault.kind in (Kind.BAD_KEY, Kind.BAD_MODEL):
            # At once, before this call's slot goes to one that would meet the same fault.
            self._explain(fault)
        return fault

    def _charge(self, reply: Reply, prompt_tokens: int) -> Cost:
        tokens = reply.input_tokens or prompt_tokens, reply.output_tokens or estimated_tokens(reply.text)
        usd = self._usd(*tokens)
        self._budget.spent += usd
        self._dearest_call = max(self._dearest_call, usd)
        return Cost(calls=1, input_tokens=tokens[0], output_tokens=tokens[1], usd=usd)

    def _usd(self, input_tokens: int, output_tokens: int) -> float:
        return self.price.of(input_tokens, output_tokens) if self.price else 0.0

    def _worth_retrying(self, state: RetryCallState) -> bool:
        fault = state.outcome.exception() if state.outcome else None
        if not isinstance(fault, Fault) or (fault.retry_after or 0) > _LONGEST_RETRY_AFTER:
            return False
        if fault.kind is Kind.UNREACHABLE:
            return state.attempt_number < min(self._model.attempts, len(self.routes) + 2)
        return fault.kind is Kind.TRANSIENT and state.attempt_number < self._model.attempts

    def _explain(self, fault: Fault) -> ModelError | SetupError:
        """The error for the user. If every call would meet it, those that wait get it without being sent."""
        spec = self._model.spec
        shared: ModelError | SetupError
        if fault.kind is Kind.BAD_KEY:
            own_server = self._model.api_base and not self._model.api_key_env
            fix = "Name the key's variable with --api-key-env" if own_server else "Check the key"
            shared = SetupError(f"{fault.host} refused the key for {spec} ({fault}). {fix}.")
        elif fault.kind is Kind.BAD_MODEL:
            shared = SetupError(
                f"{fault.host} does not know the model {spec} ({fault}). "
                "Check the name, and that --api-base ends in /v1."
            )
        elif fault.kind is Kind.UNREACHABLE:
            shared = ModelError(
                f"Cannot reach {fault.host} for {spec}. Start the server, or check --api-base."
            )
        else:
            return ModelError(f"{spec} at {fault.host} failed: {fault}")
        self._given_up = monotonic() + _GIVE_UP_SECONDS, shared
        return shared

    def _secrets(self) -> list[str]:
        return [
            value.strip()
            for name, value in os.environ.items()
            if name == self._model.api_key_env or (_SECRET_NAME.search(name) and len(value.strip()) >= 8)
        ]


def _wait(state: RetryCallState) -> float:
    fault = state.outcome.exception() if state.outcome else None
    # After a Retry-After, the endpoint itself holds every request back.
    return 0.0 if isinstance(fault, Fault) and fault.retry_after else _BACKOFF(state)
