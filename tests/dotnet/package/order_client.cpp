// The C++ side of check.sh: `order_client send FIRST LAST`, or `order_client read COUNT` for invoices.
#include <cstdio>
#include <mqport/testing_steps.hpp>
#include <string>
#include <vector>

int main(int count, char** arguments) try {
    using namespace mqport::testing;
    const std::vector<std::string> words{arguments, arguments + count};
    if (words.at(1) == "send") {
        for (int teas = std::stoi(words.at(2)); teas <= std::stoi(words.at(3)); ++teas) {
            const std::string number = std::to_string(teas);
            send_text(".\\private$\\orders", "order " + number, number, Transactional::yes);
        }
        return 0;
    }
    for (int left = std::stoi(words.at(2)); left > 0; --left) {
        const IDispatchPtr invoice = receive_message(".\\private$\\invoices", std::chrono::seconds{30});
        if (!invoice) return 1;
        std::printf("%s: %s\n", text_of(get_property(invoice, "Label")).c_str(),
                    text_of(get_property(invoice, "Body")).c_str());
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
