// _bstr_t and _variant_t.
#pragma once

#include <ole2.h>

#include <mqport/bstr_t.hpp>
#include <mqport/com_util.hpp>
#include <mqport/variant_t.hpp>

using bstr_t = _bstr_t;
using variant_t = _variant_t;
