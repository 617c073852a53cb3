// Text at the edges of the engine: conversion, comparison and quoting.
#pragma once

#include "engine/types.hpp"

namespace mqport::engine {

std::string to_utf8(TextView text);
Text from_utf8(std::string_view text);
/// The form in which names are compared.
Text fold_case(TextView text);
/// Text for an error message: in quotes, shortened if long, with control characters escaped, without a
/// password.
std::string quote(TextView text);

}  // namespace mqport::engine
