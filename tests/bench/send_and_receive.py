"""Measures sends and receives from Python, and the process's memory before and after them."""

import os
import time
from pathlib import Path

import mqport
from mqport.constants import MQ_DENY_NONE, MQ_RECEIVE_ACCESS, MQ_SEND_ACCESS

ROUNDS = 100_000
WARM_UP_ROUNDS = 2_000
BODIES = {"Bytes": b"x" * 1024, "A string": "x" * 512}


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def exchange(sender: mqport.MSMQQueue, receiver: mqport.MSMQQueue, body: object, rounds: int) -> None:
    for _ in range(rounds):
        message = mqport.MSMQMessage()
        message.Body = body
        message.Send(sender)
        received = receiver.Receive(ReceiveTimeout=0)
        if received is None or received.Body != body:
            raise SystemExit("What was received is not what was sent.")


def main() -> None:
    info = mqport.MSMQQueueInfo()
    info.PathName = r".\private$\bench"
    info.Create()
    print("| Body | Send + receive | Memory before | Memory after |\n|---|--:|--:|--:|")
    with info.Open(MQ_SEND_ACCESS, MQ_DENY_NONE) as sender, info.Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE) as receiver:
        for name, body in BODIES.items():
            exchange(sender, receiver, body, WARM_UP_ROUNDS)
            before, started = resident_megabytes(), time.perf_counter()
            exchange(sender, receiver, body, ROUNDS)
            rate = ROUNDS / (time.perf_counter() - started)
            print(f"| {name} | {rate:,.0f}/s | {before:.1f} MB | {resident_megabytes():.1f} MB |")


if __name__ == "__main__":
    main()
