"""The plugin's entry point, which Hermes calls when it loads the plugin."""

import logging
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...scopes.errors import describe
from ..host.profiles import keeps_profiles_apart

logger = logging.getLogger("hermes_bulkhead")


def register(ctx: Any) -> None:
    """Register the plugin with Hermes.

    Hermes imports the package once for the provider and once for the guards. The copy that comes first serves both, so
    they share one set of bindings, classes and caches. Where each profile has its own plugins, one that is installed in
    another folder may be another version, and serves itself.
    """
    this = sys.modules[__name__]
    first = sys.modules.setdefault("_bulkhead_plugin", this)
    here = Path(__file__).resolve()
    if Path(first.__file__ or "").resolve() != here and keeps_profiles_apart():
        first = sys.modules.setdefault(f"_bulkhead_plugin_{sha256(bytes(here)).hexdigest()[:16]}", this)
    first.serve(ctx)


def serve(ctx: Any) -> None:
    """Register the provider, guards, hooks, `/bulkhead` and model task, as far as this loader takes them."""
    from ..host import identity
    from . import auxiliary, bindings
    from .guards import hooks
    from .provider import BulkheadProvider
    from .slash import command

    if hasattr(ctx, "register_memory_provider"):
        ctx.register_memory_provider(BulkheadProvider())
    # The memory loader runs for every agent, and on 0.22 would add the guards again each time.
    if hasattr(ctx, "provider"):
        return
    ctx.register_middleware("tool_execution", hooks.guard_tool)
    ctx.register_middleware("llm_request", hooks.guard_request)
    ctx.register_hook("transform_llm_output", hooks.guard_reply)
    ctx.register_hook("pre_gateway_dispatch", identity.note_arrival)
    ctx.register_hook("pre_llm_call", bindings.note_session)
    ctx.register_hook("subagent_start", bindings.inherit)
    command.register(ctx)
    try:
        description = "Bulkhead's capture, reflection and judge"
        ctx.register_auxiliary_task(auxiliary.TASK, display_name="Bulkhead", description=description)
    except Exception as error:  # it only adds an entry to `hermes model`, and must not cost the guards
        logger.warning("Bulkhead: its model is not listed in `hermes model`. %s", describe(error))
