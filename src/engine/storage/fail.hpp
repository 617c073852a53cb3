// How the engine reports a failure: an exception, which also undoes the unit that it leaves.
#pragma once

#include <fmt/format.h>

#include "engine/error.hpp"

namespace mqport::engine {

template <class... Args>
[[noreturn]] void fail(Errc code, fmt::format_string<Args...> sentence, Args&&... args) {
    throw Error{code, fmt::format(sentence, std::forward<Args>(args)...)};
}

}  // namespace mqport::engine
