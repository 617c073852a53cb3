// Prints the messages in .\private$\greetings as they come, until one says "bye". See sender.cpp.
#include <comdef.h>
#include <mqoai.h>
#include <windows.h>

#include <cstdio>

#include "greetings.hpp"

int main() {
    return run_with_com([] {
        const IMSMQQueue3Ptr queue = open_greetings(MQ_RECEIVE_ACCESS);
        for (_bstr_t text; text != _bstr_t(L"bye");) {
            // With no timeout, Receive waits for as long as it takes.
            IMSMQMessage3Ptr message;
            check(queue->Receive(&vtMissing, &vtMissing, &vtMissing, &vtMissing, &vtMissing, &message));
            _variant_t body;
            check(message->get_Body(&body));
            text = body;
            std::printf("received: %s\n", static_cast<const char*>(text));
            std::fflush(stdout);
        }
    });
}
