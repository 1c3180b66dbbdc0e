"""The promoted entries for Hermes's system prompt, where its own files do not hold them."""

from ...promotion.context import PromotionContext
from ...promotion.settings import switched_off
from ...promotion.shared import shared_memory
from ..host.profiles import hermes_at
from ..recall.promoted import promoted_block


def served_entries(context: PromotionContext) -> str:
    """Return the entries that Hermes would show if they were in its files, or "" if they are."""
    if shared_memory(context).in_files:
        return ""
    from hermes_cli.config import load_config

    with hermes_at(context.home):  # an administrator's managed settings override config.yaml
        return promoted_block(context, also_off=switched_off(load_config().get("memory") or {}))
