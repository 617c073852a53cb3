// DATE ([MS-OAUT] 2.2.25) and its text. Failures throw Refusal.
#pragma once

#include <wtypes.h>

#include <string>
#include <string_view>

namespace mqport::shim {

// The years 100 to 9999.
constexpr bool is_valid_date(DATE date) { return date > -657435.0 && date < 2958466.0; }

enum class DateStyle { united_states, invariant };

std::string format_date(DATE date, DateStyle style);
DATE parse_date(std::wstring_view text);

}  // namespace mqport::shim
