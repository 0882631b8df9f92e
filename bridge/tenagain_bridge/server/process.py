"""What a bridge needs of the operating system: a port, an event loop, signals and a browser."""

import asyncio
import errno
import gc
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from tenagain_bridge.server import accepting, logs
from tenagain_rules.errors import Refused

_OPEN_FILES_ON_MACOS = 10_240  # It calls the hard limit unlimited, and then refuses that.
# A thread waits this long each time that it needs the GIL while another computes, and one commit needs it
# half a dozen times. Under 0.00005 the waits grow again.
_THREAD_SWITCH_SECONDS = 0.0001
# More than a batch of commands in flight holds, so that they are freed before any collection sees them.
_OBJECTS_PER_COLLECTION = 20_000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host or None, port, family, socket.SOCK_STREAM, 0, socket.AI_PASSIVE)[0][
            4
        ]
        return socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        raise Refused(
            f"Port {port} is in use, perhaps by another bridge: stop that, or choose one with --port."
        )
    if code == errno.EACCES:
        raise Refused(f"This system does not let the bridge use port {port}: choose another with --port.")
    raise Refused(f'"{host}" is not an address of this machine: use --host 127.0.0.1, or 0.0.0.0 for all.')


def run(main: Coroutine[Any, Any, None]) -> None:
    logs.configure()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    gc.freeze()  # What has been imported never becomes garbage, so collections need not walk it.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    if sys.platform == "win32":
        with asyncio.Runner(loop_factory=accepting.windows_loop) as runner:
            runner.run(main)
    else:
        import uvloop

        _allow_many_sockets()
        uvloop.run(main)


def stop_signal() -> asyncio.Event:
    """Set by Ctrl+C, or by whatever else asks a process to end. Asking again ends it at once."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal(number: int, _: object) -> None:
        # A closing terminal and its shell each send one, and nobody is left to be impatient.
        signal.signal(number, signal.SIG_IGN if number == getattr(signal, "SIGHUP", 0) else signal.SIG_DFL)
        with suppress(RuntimeError):  # The loop has closed already.
            loop.call_soon_threadsafe(stop.set)

    # Not loop.add_signal_handler, which Windows lacks.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):  # As by nohup.
            signal.signal(number, on_signal)
    return stop


def open_in_browser(url: str) -> None:
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _allow_many_sockets() -> None:
    assert sys.platform != "win32"
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, _OPEN_FILES_ON_MACOS):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
