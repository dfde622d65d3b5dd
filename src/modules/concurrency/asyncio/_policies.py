"""The default event loop policy, which older programs ask for their loops."""

import asyncio
from warnings import warn


class DefaultEventLoopPolicy:
    """Its methods are the module's functions of the same names."""

    get_event_loop = staticmethod(asyncio.get_event_loop)
    set_event_loop = staticmethod(asyncio.set_event_loop)
    new_event_loop = staticmethod(asyncio.new_event_loop)


_policy = DefaultEventLoopPolicy()


def _warn_of(function: str) -> None:
    warn(f"'asyncio.{function}' is deprecated and slated for removal in Python 3.16", DeprecationWarning, stacklevel=3)


def get_event_loop_policy() -> DefaultEventLoopPolicy:
    _warn_of("get_event_loop_policy")
    return _policy


def set_event_loop_policy(policy: DefaultEventLoopPolicy | None) -> None:
    """Start afresh with a policy that has no loop yet."""
    global _policy
    _warn_of("set_event_loop_policy")
    if policy is not None and type(policy) is not DefaultEventLoopPolicy:
        raise NotImplementedError("custom event loop policies are outside pykont's subset; pass loop_factory to run()")
    _policy = policy or DefaultEventLoopPolicy()
    asyncio.set_event_loop(None)
