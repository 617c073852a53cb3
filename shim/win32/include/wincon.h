/* windows.h has what mqport offers of this header. */
#pragma once

#include <windows.h>
