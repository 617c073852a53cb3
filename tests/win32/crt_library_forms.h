/* Numbers, text, time, the environment and threads. Part of crt_forms.h. */
#pragma once

#include <crtdbg.h>
#include <malloc.h>
#include <process.h>
#include <strsafe.h>
#include <sys/timeb.h>
#include <time.h>

#include "form.h"

static void check_numbers(void) {
    char a[24];
    TCHAR t[24], *rest = NULL;
    unsigned random[4] = {0};
    FORM(_tcstoui64(_T("18446744073709551614;"), &rest, 10) == _UI64_MAX - 1 && *rest == ';');
    FORM(_ttoi64(_T(" -5000000000")) == -5000000000 && _tcstoi64(_T("ff"), NULL, 16) == 255);
    FORM(TIS(_ui64tot(_UI64_MAX, t, 10), "18446744073709551615") && TIS(_i64tot(-1, t, 10), "-1"));
    FORM(TIS(_ultot((DWORD)-1, t, 10), "4294967295") && TIS(_ltot(-1L, t, 16), "ffffffff"));
    FORM(IS(itoa(5, a, 2), "101") && IS(ltoa(-5, a, 10), "-5") && _tstof(_T("2.5")) == 2.5);
    FORM(_byteswap_ulong(0x01020304) == 0x04030201 && _isnan(atof("nan")) && !_finite(atof("inf")));
    REFUSED(_ui64tot_s(100, t, 3, 10) == ERANGE);
    FORM(rand_s(random) == 0 && rand_s(random + 1) == 0 && (random[0] | random[1]) != 0 && random[2] == 0);
    FORM(__min(2, 3) == 2 && __max(2, 3) == 3 &&
         sizeof(unsigned __int8) + sizeof(__int16) + sizeof(__int32) == 7);
}

static void check_text(void) {
    char a[8];
    WCHAR w[8];
    TCHAR list[] = _T("a,,b"), *rest = NULL, *copy = _tcsdup(_T("Ab;c"));
    FORM(TIS(_tcsupr(copy), "AB;C") && _tcslwr_s(copy, 5) == 0 && TIS(_tcsrev(copy), "c;ba"));
    FORM(TIS(_tcstok(copy, _T(";")), "c") && TIS(_tcsnset(_tcstok(NULL, _T(";")), 'x', 1), "xa"));
    free(copy);
    REFUSED(_tcsupr_s(list, 4) == EINVAL);
    FORM(TIS(_tcstok_s(list, _T(","), &rest), "a") && TIS(_tcstok_s(NULL, _T(","), &rest), "b"));
    FORM(!_tcstok_s(NULL, _T(","), &rest) && !_tcstok_s(NULL, _T(","), &rest));
    FORM(mbstowcs(w, "éa", 8) == 2 && WIS(w, L"éa") && wcstombs(NULL, w, 0) == 3);
    FORM(wcstombs(a, w, 1) == 0 && wcstombs(a, w, 8) == 3 && IS(_strupr(a), "éA"));
    FORM(TIS(_T(__FUNCTION__), "check_text") && WIS(__FUNCTIONW__, L"check_text"));
    FORM(strerror_s(a, 3, ENOENT) == 0 && IS(a, "No") && _tcsncmp(_tcserror(ENOENT), _T("No such"), 7) == 0);
    copy = (TCHAR*)_alloca(2 * sizeof(TCHAR));
    FORM(_tcscpy_s(copy, 2, _T("x")) == 0);
    _ASSERTE(take_bad_arguments() == -1);
}

static void check_strsafe(void) {
    TCHAR t[6], *end = NULL;
    size_t count = 0;
    FORM(StringCchPrintf(t, 6, _T("%s%d"), _T("a"), 1) == S_OK && StringCchCatN(t, 6, _T("bcd"), 2) == S_OK);
    FORM(TIS(t, "a1bc") && StringCbLength(t, sizeof t, &count) == S_OK && count == 4 * sizeof(TCHAR));
    FORM(StringCchLength(t, 4, &count) == STRSAFE_E_INVALID_PARAMETER && count == 0);
    FORM(StringCchCatEx(t, 6, _T("de"), NULL, NULL, STRSAFE_NO_TRUNCATION) == STRSAFE_E_INSUFFICIENT_BUFFER);
    FORM(TIS(t, "a1bc") && StringCbCat(t, sizeof t, _T("de")) == STRSAFE_E_INSUFFICIENT_BUFFER &&
         TIS(t, "a1bcd"));
    FORM(StringCbCopyEx(t, sizeof t, _T("ab"), &end, &count, STRSAFE_FILL_BYTE(0)) == S_OK && t[4] == 0);
    FORM(end == t + 2 && count == 4 * sizeof(TCHAR));
    FORM(FAILED(StringCchPrintfEx(t, 6, &end, &count, STRSAFE_NULL_ON_FAILURE, _T("%d"), 123456)) &&
         TIS(t, ""));
    FORM(StringCchCopy(t, 0, _T("a")) == STRSAFE_E_INVALID_PARAMETER);
    FORM(StringCchCopyEx(t, 6, NULL, NULL, NULL, STRSAFE_IGNORE_NULLS) == S_OK);
}

static void check_environment(void) {
    TCHAR t[4], *copy = NULL;
    size_t size = 0;
    FORM(_tputenv(_T("Crt_Form=a=b")) == 0 && TIS(_tgetenv(_T("Crt_Form")), "a=b"));
    FORM(_tgetenv_s(&size, NULL, 0, _T("CRT_FORM")) == 0 && size == 4);
    FORM(_tgetenv_s(&size, t, 3, _T("Crt_Form")) == ERANGE && size == 4 && TIS(t, ""));
    FORM(_tdupenv_s(&copy, &size, _T("Crt_Form")) == 0 && TIS(copy, "a=b"));
    free(copy);
    FORM(_tputenv_s(_T("Crt_Form"), _T("")) == 0 && _tdupenv_s(&copy, &size, _T("Crt_Form")) == 0 && !copy);
    FORM(_putenv("Crt_Form") == -1 && errno == EINVAL && _tsystem(_T("exit 0")) == 0);
}

static void check_time(void) {
    const __time64_t sent = 86400 + 3600, early = -1;
    struct tm parts;
    struct _timeb now;
    TCHAR t[26];
    FORM(_putenv("TZ=EAS-3") == 0 && localtime_s(&parts, &sent) == 0 && parts.tm_hour == 4);
    FORM(_tctime_s(t, 26, &sent) == 0 && TIS(t, "Fri Jan 02 04:00:00 1970\n"));
    FORM(_gmtime64_s(&parts, &sent) == 0 && parts.tm_hour == 1 && _mkgmtime(&parts) == sent);
    FORM(_tcsftime(t, 26, _T("%Y-%m-%d"), &parts) == 10 && TIS(_tasctime(&parts) + 11, "01:00:00 1970\n"));
    REFUSED(_tasctime_s(t, 25, &parts) == ERANGE);
    FORM(gmtime_s(&parts, &early) == EINVAL && parts.tm_year == -1);
    FORM(_tcslen(_tstrdate(t)) == 8 && t[2] == '/' && _tstrtime_s(t, 9) == 0 && t[5] == ':');
    FORM(_ftime_s(&now) == 0 && now.timezone == -180 && now.millitm < 1000 && now.time > sent);
    FORM(_putenv("TZ=") == 0);
}

static unsigned __stdcall end_early(void* code) { _endthreadex(*(unsigned*)code); }
static void __cdecl signal_and_end(void* event) { SetEvent(event); }

static void check_threads(void) {
    unsigned wanted = 7, id = 0;
    DWORD code = 0;
    HANDLE event = CreateEvent(NULL, TRUE, FALSE, NULL);
    HANDLE thread = (HANDLE)_beginthreadex(NULL, 0, end_early, &wanted, CREATE_SUSPENDED, &id);
    FORM(id != 0 && ResumeThread(thread) == 1 && WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0);
    FORM(GetExitCodeThread(thread, &code) && code == 7 && CloseHandle(thread) && _getpid() == getpid());
    FORM(_beginthread(signal_and_end, 0, event) != (uintptr_t)-1);
    FORM(WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0 && CloseHandle(event));
}

#ifdef __cplusplus
/* A program's own function wins. */
static long long _abs64(long long) { return 42; }

static void check_array_forms(void) {
    const time_t sent = 0;
    TCHAR t[26], drive[_MAX_DRIVE], folder[_MAX_DIR], name[_MAX_FNAME], extension[_MAX_EXT];
    FORM(_abs64(-1) == 42);
    FORM(_tctime_s(t, &sent) == 0 && _tstrdate_s(t) == 0 && _ui64tot_s(255, t, 16) == 0 && _tcsupr_s(t) == 0);
    FORM(TIS(t, "FF") && _tmakepath_s(t, _T("c"), _T("\\in"), _T("a"), _T("b")) == 0 &&
         TIS(t, "c:\\in\\a.b"));
    FORM(_tsplitpath_s(t, drive, folder, name, extension) == 0 && TIS(folder, "\\in\\"));
}
#endif

static void check_library_forms(void) {
    check_numbers();
    check_text();
    check_strsafe();
    check_environment();
    check_time();
    check_threads();
#ifdef __cplusplus
    check_array_forms();
#endif
}
