// HRESULTs, for people.
#pragma once

#include <comdef.h>

#include <string>

namespace mqport::cli {

/// Throws _com_error, with the thread's error information, for a failure.
void check(HRESULT result);

/// "MQ_ERROR_QUEUE_NOT_FOUND (0xC00E0003)".
std::string result_title(HRESULT code);
/// What the code means wherever it comes from. Null if we have no sentence for it.
const char* meaning_of(HRESULT code);
/// The title, then the sentence that came with the error.
std::string describe(const _com_error& error);

}  // namespace mqport::cli
