"""The fixture msmq_sandbox. See "Testing" in docs/python.md."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import get_args

import pytest

import mqport
from mqport import constants as mq
from mqport.testing import Call, Discards, Sandbox

LOCAL = r"DIRECT=OS:.\private$\q"
FAR = r"DIRECT=TCP:10.0.0.7\private$\q"
START = datetime(2030, 1, 1, tzinfo=timezone.utc)


def create(transactional: bool = False) -> None:
    info = mqport.MSMQQueueInfo()
    info.PathName = r".\private$\q"
    info.Create(transactional)


def opened(name: str, access: int) -> mqport.MSMQQueue:
    info = mqport.MSMQQueueInfo()
    info.FormatName = name
    return info.Open(access, mq.MQ_DENY_NONE)


def send(name: str, transaction: int = mq.MQ_NO_TRANSACTION) -> None:
    message = mqport.MSMQMessage()
    message.Body = "x" * 900
    message.Send(opened(name, mq.MQ_SEND_ACCESS), transaction)


def waiting(name: str) -> int:
    management = mqport.MSMQManagement()
    management.Init(FormatName=name)
    return management.MessageCount


def machine() -> str:
    return mqport.MSMQApplication().Machine


@pytest.fixture
def network(msmq_sandbox: Sandbox) -> Sandbox:
    msmq_sandbox.add_computer("far")
    msmq_sandbox.add_alias("far", "10.0.0.7")
    with msmq_sandbox.act_as("far"):
        create(transactional=True)
    return msmq_sandbox


def test_acting_nests_and_ends_with_its_block(network: Sandbox) -> None:
    with ThreadPoolExecutor(1) as other:
        with network.act_as("far"):
            assert (machine(), other.submit(machine).result()) == ("far", "localmachine")
            with pytest.raises(KeyError), network.act_as("localmachine"):
                raise KeyError
            with pytest.raises(mqport.Error, match='no computer "nobody"'), network.act_as("nobody"):
                pass
            assert machine() == "far"
        with network.act_as("far", all_threads=True):
            assert (machine(), other.submit(machine).result()) == ("far", "far")
        assert (machine(), other.submit(machine).result()) == ("localmachine", "localmachine")


def test_the_clock_moves_by_advance_and_by_timed_reads(msmq_sandbox: Sandbox) -> None:
    create()
    msmq_sandbox.advance(timedelta(days=400, milliseconds=1))
    assert opened(LOCAL, mq.MQ_RECEIVE_ACCESS).Receive(ReceiveTimeout=3_600_000) is None
    assert msmq_sandbox.now() == START + timedelta(days=400, hours=1, milliseconds=1)
    with pytest.raises(mqport.Error, match="only moves forward"):
        msmq_sandbox.advance(timedelta(seconds=-1))
    with pytest.raises(TypeError, match="timedelta"):
        msmq_sandbox.advance(5)  # type: ignore[arg-type]


def test_a_cut_link_keeps_messages_at_the_sender(network: Sandbox) -> None:
    network.cut_link("localmachine", "far")
    send(FAR, mq.MQ_SINGLE_MESSAGE)
    assert waiting(FAR) == 1
    network.restore_link("localmachine", "far")
    assert waiting(FAR) == 0


def test_acknowledgments_are_withheld_dropped_and_delayed(network: Sandbox) -> None:
    network.withhold_order_acks("far")
    for _ in range(3):
        send(FAR, mq.MQ_SINGLE_MESSAGE)
    assert (network.release_order_acks("far", 2), waiting(FAR)) == (2, 1)
    network.drop_order_acks("far")
    assert (network.release_order_acks("far"), waiting(FAR)) == (0, 1)
    network.restore_order_acks("far")
    network.advance(timedelta(minutes=1))
    network.delay_order_acks()
    send(FAR, mq.MQ_SINGLE_MESSAGE)
    assert waiting(FAR) == 1
    network.advance(timedelta(seconds=1))
    assert waiting(FAR) == 0


def test_discards_strictness_and_quota(msmq_sandbox: Sandbox) -> None:
    create()
    send(LOCAL, mq.MQ_SINGLE_MESSAGE)
    cause = mq.MQMSG_CLASS_NACK_NOT_TRANSACTIONAL_Q
    assert msmq_sandbox.discards() == [Discards(r"DIRECT=OS:localmachine\private$\q", cause, 1)]
    msmq_sandbox.set_strict("localmachine")
    with pytest.raises(mqport.Error, match="MQ_ERROR_TRANSACTION_USAGE"):
        send(LOCAL, mq.MQ_SINGLE_MESSAGE)
    msmq_sandbox.set_quota("localmachine", 1)
    with pytest.raises(mqport.Error, match="MQ_ERROR_INSUFFICIENT_RESOURCES"):
        send(LOCAL)
    msmq_sandbox.set_quota("localmachine", None)
    send(LOCAL)
    assert waiting(LOCAL) == 1


@pytest.mark.parametrize("result", [mq.MQ_ERROR_ACCESS_DENIED, 0xC00E0025])
def test_an_injected_failure_happens_once(msmq_sandbox: Sandbox, result: int) -> None:
    create()
    msmq_sandbox.fail_next("open_queue", result)
    with pytest.raises(mqport.Error, match="MQ_ERROR_ACCESS_DENIED"):
        send(LOCAL)
    send(LOCAL)
    assert waiting(LOCAL) == 1
    for call in get_args(Call):
        msmq_sandbox.fail_next(call, result)
    with pytest.raises(mqport.Error, match="must be one of"):
        msmq_sandbox.fail_next("sing", result)  # type: ignore[arg-type]


def test_a_computer_keeps_its_queues_in_a_named_store(tmp_path: Path) -> None:
    with Sandbox() as first:
        first.add_computer("kept", tmp_path)
        with first.act_as("kept"):
            create()
    with Sandbox() as second:
        second.add_computer("kept", tmp_path)
        with second.act_as("kept"), pytest.raises(mqport.Error, match="MQ_ERROR_QUEUE_EXISTS"):
            create()


def test_a_blocked_read_waits_for_the_clock(msmq_sandbox: Sandbox) -> None:
    create()
    with pytest.raises(mqport.Error, match="0 reads waiting, not 1"):
        msmq_sandbox.await_blocked_reads(patience=timedelta(milliseconds=1))
    msmq_sandbox.advance_on_timed_wait(False)
    with ThreadPoolExecutor(1) as other:
        read = other.submit(opened(LOCAL, mq.MQ_RECEIVE_ACCESS).Receive, ReceiveTimeout=5000)
        msmq_sandbox.await_blocked_reads()
        assert msmq_sandbox.now() == START
        msmq_sandbox.advance(timedelta(seconds=5))
        assert read.result(timeout=30) is None


def test_a_polling_worker_leaves_a_held_clock_alone(msmq_sandbox: Sandbox) -> None:
    create()
    stop = threading.Event()
    bodies: list[str] = []

    def work() -> None:
        queue = opened(LOCAL, mq.MQ_RECEIVE_ACCESS)
        while not stop.is_set():
            if message := queue.Receive(ReceiveTimeout=500):
                bodies.append(message.Body)

    worker = threading.Thread(target=work)
    with msmq_sandbox.hold_clock():
        worker.start()
        for count in range(1, 21):
            send(LOCAL)
            msmq_sandbox.await_idle()
            assert (len(bodies), msmq_sandbox.now()) == (count, START)
        stop.set()
    worker.join()


CARELESS_TESTS = r"""
import subprocess, sys, threading, time
import mqport

CREATE = r"import mqport; info = mqport.MSMQQueueInfo(); info.PathName = r'.\private$\q'; info.Create()"
kept, attempts, stop = [], [], threading.Event()

def reconnect():
    while not stop.wait(0.001):
        try:
            attempts.append(mqport.MSMQApplication().PrivateQueues)
        except mqport.Error as error:
            attempts.append(str(error))

def test_fails_with_everything_open(msmq_sandbox):
    names = {}
    exec(CREATE, names)
    subprocess.run([sys.executable, "-c", CREATE], check=True)
    queue = names["info"].Open(1, 0)
    kept.extend([msmq_sandbox, queue, mqport.MSMQTransactionDispenser().BeginTransaction()])
    threading.Thread(target=queue.Receive).start()
    threading.Thread(target=reconnect, name="reconnecting", daemon=True).start()
    msmq_sandbox.await_blocked_reads()
    msmq_sandbox.fail_next("create_queue", 0xC00E0025)
    assert False

def test_its_worker_is_kept_out():
    attempts.clear()
    while not attempts:
        time.sleep(0.001)
    stop.set()
    assert "MQ_ERROR_SERVICE_NOT_AVAILABLE" in attempts[0]

def test_the_next_starts_afresh(msmq_sandbox):
    kept.clear()
    exec(CREATE)
    msmq_sandbox.close()
"""


def test_a_careless_test_harms_neither_the_next_nor_the_store(tmp_path: Path) -> None:
    (tmp_path / "test_careless.py").write_text(CARELESS_TESTS)
    store = tmp_path / "store"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path,
        env={**os.environ, "MQPORT_STORE": str(store)},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "1 failed, 2 passed" in run.stdout
    assert "ERROR test_careless" not in run.stdout
    assert "test_fails_with_everything_open - assert False" in run.stdout
    assert "left threads running: reconnecting." in run.stdout
    assert not store.exists()


def test_the_sample_shows_the_three_behaviours() -> None:
    sample = Path(__file__).parents[2] / "samples" / "tour.py"
    both = r"DIRECT=OS:.\private$\billing,DIRECT=OS:.\private$\shipping"
    assert subprocess.check_output([sys.executable, sample], text=True, timeout=60).splitlines() == [
        "1. MaxTimeToReceive",
        "   00:00:00: 30 s left",
        "   00:00:10: 20 s left",
        "   00:00:20: 10 s left",
        "   00:00:30: discarded, class 0xC002",
        "2. Destination",
        rf"   the copy in .\private$\billing was sent to {both}",
        rf"   the copy in .\private$\shipping was sent to {both}",
        "3. EodFirstNonAck",
        "   0 acknowledged: SeqNo 1",
        "   1 acknowledged: SeqNo 2",
        "   2 acknowledged: SeqNo 3",
        "   3 acknowledged: none waits",
    ]
