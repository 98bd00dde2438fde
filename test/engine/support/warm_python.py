"""A Python that has already imported the engine's libraries, which takes seconds. `--serve` imports them and
waits. Any other call is passed to that server, which forks, and runs the script on the caller's streams."""

import json
import os
import runpy
import signal
import socket
import sys
import threading
import traceback


def serve(address: str) -> None:
    listener = socket.create_server(address, family=socket.AF_UNIX)
    print("Listening", flush=True)
    threading.Thread(target=lambda: os._exit(len(sys.stdin.read())), daemon=True).start()
    import peft  # noqa: F401
    from transformers import AutoTokenizer, LlamaForCausalLM  # noqa: F401

    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        with listener.accept()[0] as caller:
            if os.fork() == 0:
                run_for(caller)


def run_for(caller: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number, stream in enumerate(socket.recv_fds(caller, 1, 3)[1]):
        os.dup2(stream, number)
    sys.argv, folder, environment = json.loads(caller.makefile().readline())
    # The server's own input is locked by the thread that reads it.
    sys.stdin = os.fdopen(0)
    sys.path[0] = os.path.dirname(sys.argv[0])
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    # Whoever kills the caller means to kill this.
    threading.Thread(target=lambda: os._exit(len(caller.recv(1))), daemon=True).start()
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except BaseException:
        traceback.print_exc()
        caller.sendall(b"!")
    os._exit(0)


def call(address: str, arguments: list[str]) -> int:
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.SIG_IGN)
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"."], [0, 1, 2])
        server.sendall(json.dumps([arguments, os.getcwd(), dict(os.environ)]).encode() + b"\n")
        return len(server.recv(1))


address, *arguments = sys.argv[1:]
if arguments == ["--serve"]:
    serve(address)
elif arguments[0].endswith(".py"):
    sys.exit(call(address, arguments))
else:
    os.execv(sys.executable, [sys.executable, *arguments])
