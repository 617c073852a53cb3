// The start of a wmain program.
#include <mqport/crt_wmain.h>
#include <unistd.h>

#include <vector>

#include "text.hpp"

namespace mqport::crt {
namespace {

struct WideList {
    explicit WideList(char** narrow) {
        for (; *narrow; ++narrow) strings.push_back(recoded<wchar_t, char>(*narrow));
        for (auto& string : strings) pointers.push_back(string.data());
        pointers.push_back(nullptr);
    }

    std::vector<std::wstring> strings;
    std::vector<wchar_t*> pointers;
};

}  // namespace
}  // namespace mqport::crt

__attribute__((no_sanitize("undefined"))) int mqport_run_wmain(void (*entry)(), int argc, char** argv) {
    // Never destroyed, since a program may use its arguments until it exits.
    static auto* const arguments = new mqport::crt::WideList{argv};
    static auto* const environment = new mqport::crt::WideList{environ};
    return reinterpret_cast<int (*)(int, wchar_t**, wchar_t**)>(entry)(argc, arguments->pointers.data(),
                                                                       environment->pointers.data());
}
