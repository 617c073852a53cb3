#pragma once

#include <winerror.h>

#include <optional>
#include <string_view>

namespace mqport {

/// The reverse of hresult_name. It also knows the second names that some results have.
std::optional<HRESULT> hresult_named(std::string_view name) noexcept;

}  // namespace mqport
