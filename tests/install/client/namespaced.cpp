// The wrappers stay in their namespace, so mqoai.h can follow them.
#define MQPORT_IMPORT_KEEP_NAMESPACE
#import "mqoa.dll"

#include <mqoai.h>

int main() {
    const MSMQ::IMSMQMessage4Ptr wrapped("MSMQ.MSMQMessage");
    wrapped->Priority = 5;
    const IMSMQMessage4Ptr raw = wrapped;
    long priority = 0;
    return raw->get_Priority(&priority) == S_OK && priority == 5 ? 0 : 1;
}
