// Failed calls on the library, and their HRESULTs in words.
#pragma once

#include <comdef.h>

#include <string>

#include "interruption.hpp"

namespace mqport::cli {

/// Throws _com_error, with the thread's error information, for a failure.
void check(HRESULT result);

/// "MQ_ERROR_QUEUE_NOT_FOUND (0xC00E0003)".
std::string result_title(HRESULT code);
/// What the code means wherever it comes from. Null if we have no sentence for it.
const char* meaning_of(HRESULT code);
/// The title, then the sentence that came with the error.
std::string describe(const _com_error& error);

/// A call on the library that Ctrl-C has ended fails with a _com_error. This throws Interrupted instead.
template <class Call>
auto interruptibly(const Call& call) {
    try {
        return call();
    } catch (const _com_error&) {
        throw_if_interrupted();
        throw;
    }
}

}  // namespace mqport::cli
