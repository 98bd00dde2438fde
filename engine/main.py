"""The engine's pipe: one JSON request a line on standard input, and one JSON reply a line back."""

import json
import os
import queue
import signal
import sys
import threading
import traceback


def read_until_orphaned(requests: queue.SimpleQueue[bytes]) -> None:
    """Reads on a thread of its own, so that the engine exits with its parent even in the middle of a verb."""
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)


def serve() -> None:
    # Ctrl-C reaches the whole process group, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a library prints goes to standard error, and so cannot corrupt a reply.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=read_until_orphaned, args=(requests,), daemon=True).start()

    from verbs import Verbs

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
    serve()
