"""The engine's pipe: one JSON request a line, and one JSON reply a line back. It runs over standard input and
output or, given HOST:PORT under torchrun, over a connection of this rank's own."""

import gc
import json
import os
import queue
import signal
import socket
import sys
import threading
import traceback
from contextlib import suppress
from typing import BinaryIO, TextIO


def connect(address: str) -> tuple[BinaryIO, TextIO]:
    host, port = address.rsplit(":", 1)
    connection = socket.create_connection((host.strip("[]"), int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    replies = connection.makefile("w")
    hello = {"rank": int(os.environ["RANK"]), "ranks": int(os.environ["WORLD_SIZE"])}
    print(json.dumps({**hello, "secret": os.environ["GUIDEPATH_RANK_SECRET"]}), file=replies, flush=True)
    return connection.makefile("rb"), replies


def read_until_orphaned(lines: BinaryIO, requests: queue.SimpleQueue[bytes]) -> None:
    """Reads on a thread of its own, so that the engine exits with its parent even in the middle of a verb."""
    with suppress(OSError):
        for line in lines:
            requests.put(line)
    os._exit(0)


def serve() -> None:
    # These reach the whole process group, and the parent decides what they mean.
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.SIG_IGN)
    lines, replies = connect(sys.argv[1]) if sys.argv[1:] else (sys.stdin.buffer, os.fdopen(os.dup(1), "w"))
    # Whatever a library prints goes to standard error, and so cannot corrupt a reply.
    os.dup2(2, 1)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=read_until_orphaned, args=(lines, requests), daemon=True).start()

    # The libraries make objects that last, and searching them for garbage would be a quarter of start-up.
    gc.disable()
    from verbs import Verbs

    gc.freeze()
    gc.enable()

    verbs = Verbs()
    while True:
        request = json.loads(requests.get())
        try:
            result = getattr(verbs, request["verb"])(**request["arguments"])
            reply = json.dumps({"result": result}, allow_nan=False)
        except Exception as error:
            kinds = [kind.__name__ for kind in type(error).__mro__]
            reply = json.dumps(
                {"error": {"kinds": kinds, "message": str(error), "trace": traceback.format_exc()}}
            )
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    try:
        serve()
    except Exception:
        traceback.print_exc()
        # A usual exit would abort at the reading thread, and a missing package would pass for a crash.
        os._exit(1)
