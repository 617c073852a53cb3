"""The Python side of test_languages.py. Its argument is create, send or check."""

import sys
from datetime import datetime

import mqport
from mqport import constants as mq

TEXT = "Grüße, 世界 \U0001f600"
BODIES = [TEXT, memoryview(bytes(range(256))), -2_000_000_001, 0.1, datetime(2024, 2, 29, 18).astimezone()]

info = mqport.MSMQQueueInfo()
info.PathName = r".\private$\exchange"
if sys.argv[1] == "create":
    info.Create()
elif sys.argv[1] == "send":
    for body in BODIES:
        message = mqport.MSMQMessage()
        message.Label, message.Body, message.Delivery = TEXT, body, mq.MQMSG_DELIVERY_RECOVERABLE
        message.Send(info.Open(mq.MQ_SEND_ACCESS, mq.MQ_DENY_NONE))
else:
    for body in BODIES:
        received = info.Open(mq.MQ_RECEIVE_ACCESS, mq.MQ_DENY_NONE).Receive(ReceiveTimeout=0)
        assert received is not None
        found = (received.Label, received.Body)
        print("same" if found == (TEXT, body) and isinstance(received.Body, type(body)) else ascii(found))
