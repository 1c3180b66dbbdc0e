"""One request to Hermes's model for Bulkhead. It imports nothing of the package, so it also runs as a program."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

TASK = "bulkhead"
_MODEL_SECONDS = 60.0
_LONGEST_RUN = 3600.0


def ask(messages: list[dict[str, str]]) -> str:
    """Send a request to Hermes's auxiliary model, and return the text of its reply."""
    from agent.auxiliary_client import call_llm
    from hermes_cli.config import cfg_get, load_config

    timeout = float(cfg_get(load_config(), "auxiliary", TASK, "timeout") or _MODEL_SECONDS)
    return str(call_llm(task=TASK, messages=messages, timeout=timeout).choices[0].message.content or "")


def ask_in_subprocess(home: Path, variables: Mapping[str, str], messages: list[dict[str, str]]) -> str:
    """Run `ask` in a subprocess with the profile's variables, for a host that reads model keys from the environment."""
    done = subprocess.run(
        [sys.executable, "-P", __file__],
        env={**variables, "HERMES_HOME": str(home), "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        input=json.dumps(messages).encode(),
        capture_output=True,
        timeout=_LONGEST_RUN,
        check=True,
    )
    return str(json.loads(done.stdout.splitlines()[-1]))


if __name__ == "__main__":
    print("\n" + json.dumps(ask(json.load(sys.stdin))))  # on a line of its own, whatever Hermes has printed
