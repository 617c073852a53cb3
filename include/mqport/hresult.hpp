// The names of HRESULTs, for logs and test failures.
#pragma once

#include <winerror.h>

#include <string>

namespace mqport {

/// The name of an MSMQ or common COM result, such as "MQ_ERROR_QUEUE_NOT_FOUND". Empty when it is unknown.
MQPORT_API std::string hresult_name(HRESULT code);

}  // namespace mqport
