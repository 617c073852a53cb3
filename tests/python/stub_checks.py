"""Read by mypy, never run. An ignore that silences nothing is an error, so each shows a mistake that is caught."""

import mqport
from mqport.constants import MQ_DENY_NONE, MQ_RECEIVE_ACCESS


def read(info: mqport.MSMQQueueInfo) -> str:
    info.PathName = 1  # type: ignore[assignment]
    info.QueueGuid = ""  # type: ignore[misc]
    info.Open(MQ_RECEIVE_ACCESS)  # type: ignore[call-arg]
    with info.Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE) as queue:
        queue.Receive(Timeout=0)  # type: ignore[call-arg]
        message = queue.Receive(ReceiveTimeout=0)
    return message.Label  # type: ignore[union-attr]


def commit(dispenser: mqport.MSMQTransactionDispenser) -> int:
    with dispenser.BeginTransaction() as transaction:
        return transaction.Transaction


def count(outgoing: mqport.MSMQOutgoingQueueManagement) -> int:
    info = outgoing.EodGetSendInfo()
    assert "EodFirstNonAck" in info
    assert info["EodFirstNonAck"]["SeqNo"] in list(info["EodFirstNonAck"])
    return len(info) + info.Count
