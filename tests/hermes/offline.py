"""Runs the `hermes` command, or the script that is named first, with no way off this machine."""

import gc
import runpy
import sys


def stay_offline(event, args):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and isinstance(args[1], tuple)):
        host = args[0] if event == "socket.getaddrinfo" else args[1][0]
        if host != "127.0.0.1":
            raise OSError("the tests are offline")


gc.set_threshold(50_000, 20, 100)  # as in conftest.py
sys.addaudithook(stay_offline)
del sys.argv[0]
if sys.argv[0] == "hermes":
    from hermes_cli.main import main

    sys.exit(main())
runpy.run_path(sys.argv[0], run_name="__main__")
