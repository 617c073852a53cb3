// After mqoai.h and #import, a smart pointer's bare name takes the calls of both.
#include <mqoai.h>

#import "mqoa.dll"

int main() {
    const IMSMQQueueInfoPtr info("MSMQ.MSMQQueueInfo");
    info->put_PathName(_bstr_t(".\\private$\\raw_calls"));
    IMSMQQueuePtr reader;
    if (info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &reader) != MQ_ERROR_QUEUE_NOT_FOUND) return 1;
    if (info->Create(&vtMissing, &vtMissing) != S_OK) return 2;
    if (info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &reader) != S_OK) return 3;

    IMSMQQueue* writer = nullptr;
    if (info->Open(MQ_SEND_ACCESS, MQ_DENY_NONE, &writer) != S_OK) return 4;
    const IMSMQMessagePtr sent("MSMQ.MSMQMessage");
    sent->put_AppSpecific(17);
    sent->putref_AdminQueueInfo(nullptr);
    if (sent->Send(writer, &vtMissing) != S_OK) return 5;
    writer->Release();

    _variant_t timeout(0);
    IMSMQMessagePtr peeked;
    if (reader->Peek(&vtMissing, &vtMissing, &timeout, &peeked) != S_OK || !peeked) return 6;
    const MSMQ::IMSMQMessagePtr received = reader->Receive();
    return received->AppSpecific == 17 && info->Delete() == S_OK ? 0 : 7;
}
