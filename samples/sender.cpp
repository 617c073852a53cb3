// Sends each of its arguments as a message to .\private$\greetings. Run receiver before, after or meanwhile:
// the queue lives in the store that MQPORT_STORE names, by default ~/.local/share/mqport.
#include <comdef.h>
#include <mqoai.h>
#include <windows.h>

#include <cstdio>

#include "greetings.hpp"

int main(int argc, char** argv) {
    if (argc < 2) {
        std::fputs("usage: sender TEXT...\n", stderr);
        return 2;
    }
    return run_with_com([&] {
        const IMSMQQueue3Ptr queue = open_greetings(MQ_SEND_ACCESS);
        for (int i = 1; i < argc; ++i) {
            IMSMQMessage3Ptr message;
            check(message.CreateInstance(CLSID_MSMQMessage));
            check(message->put_Body(_variant_t(argv[i])));
            // The message is on disk when Send returns.
            check(message->put_Delivery(MQMSG_DELIVERY_RECOVERABLE));
            check(message->Send(queue, &vtMissing));
            std::printf("sent: %s\n", argv[i]);
        }
    });
}
