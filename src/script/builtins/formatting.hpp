// Format, and what it shares with the functions for numbers and dates.
#pragma once

#include "runtime/arguments.hpp"

namespace mqport::script {

Value format_value(Args a);

/// The digits of a number's size times ten to the `power`, with no zeros in front: none at all for 0. Unlike
/// Round, it rounds the decimal digits that the number shows, and takes halves away from zero.
std::string scaled_digits(const Value& number, int power);

/// One field of the date in Format's arguments. `code` is in lower case, such as "yyyy", "mmm" or "nn".
std::string date_field(std::string_view code, Args format);

}  // namespace mqport::script
