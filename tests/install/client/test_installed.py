"""A stranger's tests, with no conftest.py and no settings."""

import os
import sys
from pathlib import Path


def test_a_run_without_the_fixture_does_not_import_the_package() -> None:
    assert "_mqport_pytest" in sys.modules
    assert "mqport" not in sys.modules


def test_the_fixture_is_found_and_the_right_library_is_loaded(msmq_sandbox: object) -> None:
    import mqport

    info = mqport.MSMQQueueInfo()
    info.PathName = r".\private$\installed"
    info.Create()
    message = mqport.MSMQMessage()
    message.Body = "hello"
    with info.Open(mqport.constants.MQ_SEND_ACCESS, mqport.constants.MQ_DENY_NONE) as queue:
        message.Send(queue)
    with info.Open(mqport.constants.MQ_RECEIVE_ACCESS, mqport.constants.MQ_DENY_NONE) as queue:
        received = queue.Receive(ReceiveTimeout=0)
    assert received is not None
    assert received.Body == "hello"

    mapped = [line for line in Path("/proc/self/maps").read_text().splitlines() if "libmqport.so" in line]
    assert mapped
    assert all(f" {os.environ['EXPECTED_ROOT']}/" in line for line in mapped)
    for name in ("py.typed", "_classes.pyi"):
        assert Path(mqport.__file__).with_name(name).is_file()
