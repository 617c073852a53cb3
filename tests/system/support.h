/* The forms are compiled as narrow C++ and as UNICODE C. */
#pragma once

#include <mq.h>
#include <tchar.h>
#include <windows.h>

#include "form.h"

#define T TEXT
#define SAME(text, literal) (_tcscmp(text, T(literal)) == 0)
#define SAME_LIST(list, literal) (memcmp(list, T(literal), sizeof T(literal)) == 0)
#define FAILS(call, error) FORM((SetLastError(12345), (call)) && GetLastError() == (error))
