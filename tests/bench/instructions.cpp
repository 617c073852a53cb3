// A send and a receive of 1 KiB through COM, for callgrind to count. Usage: bench_instructions bytes|string N
#include <iostream>

#include "body.hpp"
#include "client.hpp"

namespace {

/// tests/bench/run has callgrind count only inside this function.
[[gnu::noinline]] void send_and_receive(IMSMQMessage3& message, IMSMQQueue3& out, IMSMQQueue3& in,
                                        VARIANT& body) {
    bench::check(message.put_Body(body));
    bench::check(message.Send(&out, &vtMissing));
    IMSMQMessage3Ptr received;
    bench::check(in.Receive(&vtMissing, &vtMissing, &vtMissing, &vtMissing, &vtMissing, &received));
    _variant_t copy;
    bench::check(received->get_Body(&copy));
}

}  // namespace

int main(int count, char** arguments) try {
    if (count != 3) throw std::invalid_argument{"Usage: bench_instructions bytes|string N"};
    bench::use_store(":memory:");
    const IMSMQQueueInfo3Ptr info = bench::queue_info(bench::create_queue(L"counted"));
    IMSMQQueue3Ptr out, in;
    bench::check(info->Open(MQ_SEND_ACCESS, MQ_DENY_NONE, &out));
    bench::check(info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &in));
    const IMSMQMessage3Ptr message{CLSID_MSMQMessage};
    // A string of 1,024 characters.
    mqport::Variant body = arguments[1] == std::string_view{"string"}
                               ? mqport::Variant{std::wstring(bench::body_size, L'x')}
                               : mqport::Variant{mqport::SafeArray{VT_UI1, bench::body_size}};
    for (int left = std::stoi(arguments[2]); left > 0; --left) send_and_receive(*message, *out, *in, body);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
