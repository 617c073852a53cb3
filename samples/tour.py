"""Three behaviours of MSMQ, from Python. The sandbox supplies a second computer and a clock to move."""

from datetime import timedelta

import mqport
from mqport import constants as mq
from mqport.testing import Sandbox


def create_queue(path: str, transactional: bool = False) -> mqport.MSMQQueueInfo:
    info = mqport.MSMQQueueInfo()
    info.PathName = path
    info.Create(IsTransactional=transactional)
    return info


def expire_a_message(sandbox: Sandbox) -> None:
    print("1. MaxTimeToReceive")
    quotes = create_queue(r".\private$\quotes")
    message = mqport.MSMQMessage()
    message.MaxTimeToReceive = 30
    with quotes.Open(mq.MQ_SEND_ACCESS, mq.MQ_DENY_NONE) as queue:
        message.Send(queue)
    with quotes.Open(mq.MQ_PEEK_ACCESS, mq.MQ_DENY_NONE) as queue:
        while (waiting := queue.Peek(ReceiveTimeout=0)) is not None:
            print(f"   {sandbox.now():%X}: {waiting.MaxTimeToReceive} s left")
            sandbox.advance(timedelta(seconds=10))
    print(f"   {sandbox.now():%X}: discarded, class 0x{sandbox.discards()[0].cause:X}")


def send_to_two_queues() -> None:
    print("2. Destination")
    infos = [create_queue(r".\private$\billing"), create_queue(r".\private$\shipping")]
    both = mqport.MSMQDestination()
    both.FormatName = r"DIRECT=OS:.\private$\billing,DIRECT=OS:.\private$\shipping"
    mqport.MSMQMessage().Send(both)
    for info in infos:
        with info.Open(mq.MQ_RECEIVE_ACCESS, mq.MQ_DENY_NONE) as queue:
            copy = queue.Receive(WantDestinationQueue=True, ReceiveTimeout=0)
        assert copy is not None
        print(f"   the copy in {info.PathName} was sent to {copy.Destination.FormatName}")


def watch_an_outgoing_queue(sandbox: Sandbox) -> None:
    print("3. EodFirstNonAck")
    sandbox.add_computer("warehouse")
    with sandbox.act_as("warehouse"):
        create_queue(r".\orders", transactional=True)
    sandbox.withhold_order_acks("warehouse")
    orders = mqport.MSMQDestination()
    orders.PathName = r"warehouse\orders"
    with mqport.MSMQTransactionDispenser().BeginTransaction() as transaction:
        for _ in range(3):
            mqport.MSMQMessage().Send(orders, transaction)

    outgoing = mqport.MSMQOutgoingQueueManagement()
    outgoing.Init(Pathname=r"warehouse\orders")
    for acknowledged in range(4):
        first = outgoing.EodGetSendInfo()["EodFirstNonAck"]
        print(f"   {acknowledged} acknowledged:", "none waits" if first is None else f"SeqNo {first['SeqNo']}")
        sandbox.release_order_acks("warehouse")


if __name__ == "__main__":
    with Sandbox() as box:
        expire_a_message(box)
        send_to_two_queues()
        watch_an_outgoing_queue(box)
