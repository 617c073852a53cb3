#include "results.hpp"

#include <fmt/core.h>

#include <mqport/hresult.hpp>

#include "text.hpp"

namespace mqport::cli {

void check(HRESULT result) {
    if (SUCCEEDED(result)) return;
    IErrorInfo* info = nullptr;
    GetErrorInfo(0, &info);
    _com_raise_error(result, info);
}

std::string result_title(HRESULT code) {
    const std::string name = hresult_name(code);
    const std::string hex = fmt::format("0x{:08X}", static_cast<ULONG>(code));
    return name.empty() ? hex : fmt::format("{} ({})", name, hex);
}

std::string describe(const _com_error& error) {
    std::string sentence = utf8_of(view_of(error.Description().GetBSTR()));
    if (sentence.empty()) {
        const char* meaning = meaning_of(error.Error());
        sentence = meaning != nullptr ? meaning : fmt::format("{}.", error.ErrorMessage());
    }
    return result_title(error.Error()) + ": " + sentence;
}

}  // namespace mqport::cli
