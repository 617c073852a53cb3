"""Members, values, errors and the additions for new code."""

from __future__ import annotations

import copy
import gc
import pickle
import time
from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any, Callable

import pytest

import mqport
from mqport import constants as c
from mqport._objects import Unlisted

Send = Callable[[object], None]


@pytest.fixture
def sandbox() -> Iterator[Any]:
    made = mqport.Dispatch("MQPort.Sandbox")
    yield made
    made.Close()


@pytest.mark.parametrize(
    "body",
    [
        *("", "a\0b", "Zürich 東京 😀", "\ud800"),
        *(0, -(2**31), 2**31, 2**32 - 1, 1.5, True, False, Decimal("-1234.5678")),
    ],
    ids=ascii,
)
def test_a_body_comes_back_equal_and_of_its_type(queue: Any, send: Send, body: object) -> None:
    send(body)
    received = queue.Receive().Body
    assert (received, type(received)) == (body, type(body))


@pytest.mark.parametrize("body", [b"", bytes(range(256)), bytearray(b"\0a"), memoryview(b"abcd")[::2]], ids=len)
def test_bytes_come_back_as_a_memoryview(queue: Any, send: Send, body: bytes) -> None:
    send(body)
    received = queue.Receive().Body
    assert isinstance(received, memoryview)
    assert bytes(received) == bytes(body)


@pytest.fixture
def east_of_greenwich() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "XST-5:30")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("east_of_greenwich")
def test_dates_are_local_and_know_their_zone(queue: Any, send: Send) -> None:
    for moment in datetime(2030, 2, 3, 4, 5, 6, 789000), datetime(1800, 1, 1, 18), datetime(9999, 12, 31, 23):
        send(moment)
        assert queue.Receive().Body.replace(tzinfo=None) == moment
    send(date(2030, 2, 3))
    assert queue.Receive().Body.isoformat() == "2030-02-03T00:00:00+05:30"
    before = datetime.now(timezone.utc).replace(microsecond=0)
    send(before)
    message = queue.Receive()
    assert message.Body == before
    assert before <= message.SentTime <= datetime.now(timezone.utc)


def test_a_variant_chooses_the_type() -> None:
    message = mqport.Dispatch("MSMQ.MSMQMessage")
    given: Any
    for given, body, length in (mqport.VARIANT(2, 7), 7, 2), (mqport.VARIANT(0x2011, [1, 2, 3]), b"\1\2\3", 3):
        message.Body = given
        assert (message.Body, message.BodyLength) == (body, length)
    with pytest.raises(mqport.Error, match="DISP_E_OVERFLOW"):
        message.Body = mqport.VARIANT(2, 70000)


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [({}, TypeError, "dict"), (2**64, OverflowError, "64 bits"), (["a", 1], mqport.Error, "this array")],
)
def test_a_value_that_cannot_be_passed_is_named(body: object, kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=words):
        mqport.MSMQMessage().Body = body


def test_members_and_parameters_take_any_case(queue: Any, send: Send) -> None:
    send("one")
    assert queue.peek(receivetimeout=0).BODY == "one"
    assert queue.PEEK(WantBody=False, ReceiveTimeout=0).body != "one"
    assert queue.receive(mqport.MISSING, ReceiveTimeout=1000, WantBody=True).body == "one"
    assert queue.Receive(ReceiveTimeout=0) is None


def test_naming_a_method_does_not_run_it(queue: Any, send: Send) -> None:
    send("kept")
    assert callable(queue.Purge)
    assert hasattr(queue, "Receive")
    assert queue.Receive(ReceiveTimeout=0).Body == "kept"


def test_mistakes_are_named(queue: Any) -> None:
    with pytest.raises(AttributeError, match="MSMQQueue has no member 'Recieve'"):
        queue.Recieve()
    with pytest.raises(AttributeError, match="no member 'Lable'"):
        queue.Lable = "x"
    with pytest.raises(AttributeError, match="IsOpen cannot be set"):
        queue.IsOpen = 0
    with pytest.raises(TypeError, match=r"no parameter 'Timeout'.*ReceiveTimeout"):
        queue.Receive(Timeout=0)
    with pytest.raises(mqport.Error, match=r"DISP_E_PARAMNOTFOUND.*Transaction is given twice"):
        queue.Receive(0, Transaction=0)
    with pytest.raises(mqport.Error, match=r"CO_E_CLASSSTRING.*'Excel\.Application'"):
        mqport.Dispatch("Excel.Application")
    with pytest.raises(TypeError, match="copied"):
        copy.copy(queue)


def test_an_error_has_its_code_name_and_text() -> None:
    with pytest.raises(mqport.Error) as caught:
        mqport.MSMQMessage().Priority = 9
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.code, error.name) == (c.MQ_ERROR_ILLEGAL_PROPERTY_VALUE, "MQ_ERROR_ILLEGAL_PROPERTY_VALUE")
        assert error.text.startswith("Priority cannot be 9.")
        assert str(error) == f"{error.name} (0xC00E0018, {error.code}): {error.text}"


def test_objects_are_assigned_cleared_and_compared(info: Any, queue: Any) -> None:
    message: Any = mqport.MSMQMessage()
    message.ResponseQueueInfo = info
    assert isinstance(message.ResponseQueueInfo, mqport.MSMQQueueInfo)
    assert message.ResponseQueueInfo.FormatName == info.FormatName
    message.ResponseQueueInfo = None
    assert message.ResponseQueueInfo is None
    assert len({queue.QueueInfo, queue.QueueInfo, message}) == 2
    assert queue() == queue.Handle
    assert "Receive" in dir(queue)


def test_an_older_interface_gives_the_newest_members(queue: Any, send: Send) -> None:
    send("one")
    assert int(queue.Receive_v1().LookupId) > 0


def test_a_queue_closes_at_the_end_of_its_block(info: mqport.MSMQQueueInfo) -> None:
    with info.Open(c.MQ_RECEIVE_ACCESS, c.MQ_DENY_NONE) as queue:
        assert queue.IsOpen2
    assert not queue.IsOpen2


def test_a_dropped_object_is_released_at_once(info: Any) -> None:
    class Handler:
        pass

    gc.disable()
    try:
        for _ in range(2):
            queue = info.Open(c.MQ_RECEIVE_ACCESS, c.MQ_DENY_RECEIVE_SHARE)
            event = mqport.DispatchWithEvents("MSMQ.MSMQEvent", Handler)
            queue.EnableNotification(event)
            assert queue.Receive(ReceiveTimeout=0) is None
            try:  # noqa: SIM105
                queue.Receive(Transaction="none")
            except mqport.Error:
                pass
            with pytest.raises(mqport.Error, match="SHARING_VIOLATION"):
                info.Open(c.MQ_RECEIVE_ACCESS, c.MQ_DENY_RECEIVE_SHARE)
            del queue
    finally:
        gc.enable()


def transactional_queue(path: str) -> mqport.MSMQQueueInfo:
    info = mqport.MSMQQueueInfo()
    info.PathName = path
    info.Create(IsTransactional=True)
    return info


def test_a_transaction_commits_or_aborts_with_its_block(sandbox: Any) -> None:
    info = transactional_queue(r".\private$\orders")
    sender = info.Open(c.MQ_SEND_ACCESS, c.MQ_DENY_NONE)
    begin = mqport.MSMQTransactionDispenser().BeginTransaction

    def send(label: str, transaction: object) -> None:
        message = mqport.MSMQMessage()
        message.Label = label
        message.Send(sender, transaction)

    with begin() as transaction:
        send("committed", transaction)
    with pytest.raises(ZeroDivisionError), begin() as transaction:
        send("raised", transaction)
        raise ZeroDivisionError
    with begin() as transaction:
        send("aborted by hand", transaction)
        transaction.Abort()
    with begin() as transaction:
        send("committed by hand", transaction.ITransaction)
        transaction.Commit()
    sandbox.FailNext("Commit", c.MQ_ERROR_INSUFFICIENT_RESOURCES)
    with pytest.raises(mqport.Error, match="INSUFFICIENT_RESOURCES"), begin() as transaction:
        send("refused", transaction)

    queue = info.Open(c.MQ_RECEIVE_ACCESS, c.MQ_DENY_NONE)
    labels = [message.Label for message in iter(lambda: queue.Receive(ReceiveTimeout=0), None) if message]
    assert labels == ["committed", "committed by hand"]


def test_collections_nest_and_iterate(sandbox: Any) -> None:
    sandbox.AddComputer("there")
    sandbox.ActAs("there")
    transactional_queue(r".\private$\orders")
    sandbox.ActAs("localmachine")
    sandbox.WithholdOrderAcks(receiver="there")
    destination = mqport.MSMQDestination()
    destination.FormatName = r"DIRECT=OS:there\private$\orders"
    mqport.MSMQMessage().Send(destination, c.MQ_SINGLE_MESSAGE)

    management = mqport.Dispatch("MSMQ.MSMQManagement")
    management.Init(FormatName=destination.FormatName)
    info = management.EodGetSendInfo()
    first = info["EodFirstNonAck"]
    assert first["SeqNo"] == first.Item("SeqNo") == first("seqno") == 1
    assert "SeqNo" in first
    assert "Nothing" not in first
    assert len(first) == first.Count == 3
    assert list(first) == [first["SeqID"], 1, 0] == [first[0], first[1], first[-1]]
    with pytest.raises(KeyError, match="Nothing"):
        first["Nothing"]
    assert any("there" in name for name in mqport.MSMQApplication().ActiveQueues)


def test_naming_a_method_of_an_unlisted_object_does_not_run_it(sandbox: Any) -> None:
    assert callable(sandbox.Close)
    assert not hasattr(sandbox, "Nothing")
    start = sandbox.Now()
    sandbox.advance(Milliseconds=60_000)
    assert sandbox.Now() - start == timedelta(minutes=1)


def test_an_unlisted_objects_properties_are_told_from_its_methods(queue: Any, send: Send) -> None:
    send("kept")
    queue.__class__ = Unlisted
    assert callable(queue.Purge)
    assert queue.Access == c.MQ_RECEIVE_ACCESS
    assert queue.Receive(ReceiveTimeout=0).Body == "kept"


def test_a_timeout_follows_the_sandbox_clock(sandbox: Any) -> None:
    queue = transactional_queue(r".\private$\orders").Open(c.MQ_RECEIVE_ACCESS, c.MQ_DENY_NONE)
    start = sandbox.Now()
    assert queue.Receive(ReceiveTimeout=3_600_000) is None
    assert sandbox.Now() - start == timedelta(hours=1)


def test_memory_stays_flat_over_many_messages(run_script: Callable[..., str]) -> None:
    growth = run_script("""
        import ctypes, gc
        class Heap(ctypes.Structure):
            _fields_ = [("unused", ctypes.c_int * 4), ("mapped", ctypes.c_int), ("also_unused", ctypes.c_int * 2),
                        ("allocated", ctypes.c_int), ("rest", ctypes.c_int * 2)]
        mallinfo = ctypes.CFUNCTYPE(Heap)(("mallinfo", ctypes.CDLL(None)))
        # The resident size would hide a small leak, which first fills the heap's free space.
        def in_use_after(count):
            for number in range(count):
                message = Dispatch("MSMQ.MSMQMessage")
                message.Body = b"x" * 100 if number % 2 else "x" * 100
                message.Send(sender)
                assert len(queue.Receive().Body) == 100
            gc.collect()
            heap = mallinfo()
            return heap.allocated + heap.mapped + 16 * sys.getallocatedblocks()
        before = in_use_after(1_000)
        print(in_use_after(5_000) - before)
    """)
    # The smallest allocation, leaked once for each message, would be 80,000 bytes.
    assert int(growth) < 30_000
