// Runs a script in this process.
#pragma once

#include <utility>

#include "script/run.hpp"

namespace script_test {

/// Both streams as they were written, then "exit N" unless N is 0.
inline std::string transcript(mqport::script::Script script, std::string input = {}) {
    std::string printed;
    const auto keep = [&](std::string_view text) { printed += text; };
    script.name = "t.vbs";
    const int status = mqport::script::run(script, {[&] { return std::exchange(input, {}); }, keep, keep});
    return status == 0 ? printed : printed + "exit " + std::to_string(status) + '\n';
}

inline std::string transcript_of(std::string bytes, std::string encoding = {}) {
    return transcript({{}, std::move(bytes), std::move(encoding), {}, true});
}

}  // namespace script_test
