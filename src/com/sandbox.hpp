// MQPort.Sandbox: the test kit, for any language that can call IDispatch.
#pragma once

#include <unknwn.h>

namespace mqport::com {

inline constexpr CLSID sandbox_clsid{
    0x5d0c7f3a, 0x2e84, 0x4b61, {0x8f, 0x97, 0xa3, 0x1b, 0x6c, 0xd4, 0x0e, 0x52}};

/// Starts a sandbox, which ends with Close or the last release.
HRESULT create_sandbox(REFIID iid, void** object) noexcept;

}  // namespace mqport::com
