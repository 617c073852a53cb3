/* The part of winbase.h that only mqport::win32 has. docs/win32.md says how it differs from Windows. */
#pragma once

#include <mqport/win32_console.h>
#include <mqport/win32_file.h>
#include <mqport/win32_memory.h>
#include <mqport/win32_message.h>
#include <mqport/win32_process.h>
#include <mqport/win32_profile.h>
#include <mqport/win32_service.h>
#include <mqport/win32_sync.h>
#include <mqport/win32_text.h>
#include <mqport/win32_time.h>
#include <mqport/win32_uuid.h>
