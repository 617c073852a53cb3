/* The _t names: wide under _UNICODE, otherwise narrow. */
#pragma once

#include <ctype.h>
#include <mqport/crt.h>
#include <wctype.h>

#ifdef _UNICODE
typedef wchar_t _TCHAR;
#define __T(text) L##text
#define MQPORT_T(narrow, wide) wide
#define _tmain wmain
#else
typedef char _TCHAR;
#define __T(text) text
#define MQPORT_T(narrow, wide) narrow
#define _tmain main
#endif

/* As on Windows, this or windows.h decides, whichever comes first. */
#ifndef _TCHAR_DEFINED
#define _TCHAR_DEFINED
typedef _TCHAR TCHAR;
#endif

#define _T(text) __T(text)
#define _TEXT(text) __T(text)

#define _tprintf(...) MQPORT_T(printf, wprintf)(__VA_ARGS__)
#define _ftprintf(...) MQPORT_T(fprintf, fwprintf)(__VA_ARGS__)
#define _stprintf(...) MQPORT_T(sprintf, swprintf)(__VA_ARGS__)
#define _vtprintf(...) MQPORT_T(vprintf, vwprintf)(__VA_ARGS__)
#define _vftprintf(...) MQPORT_T(vfprintf, vfwprintf)(__VA_ARGS__)
#define _vstprintf(...) MQPORT_T(vsprintf, vswprintf)(__VA_ARGS__)
#define _sntprintf(...) MQPORT_T(_snprintf, _snwprintf)(__VA_ARGS__)
#define _vsntprintf(...) MQPORT_T(_vsnprintf, _vsnwprintf)(__VA_ARGS__)
#define _tprintf_s(...) MQPORT_T(printf_s, wprintf_s)(__VA_ARGS__)
#define _ftprintf_s(...) MQPORT_T(fprintf_s, fwprintf_s)(__VA_ARGS__)
#define _stprintf_s(...) MQPORT_T(sprintf_s, swprintf_s)(__VA_ARGS__)
#define _vtprintf_s(...) MQPORT_T(vprintf_s, vwprintf_s)(__VA_ARGS__)
#define _vftprintf_s(...) MQPORT_T(vfprintf_s, vfwprintf_s)(__VA_ARGS__)
#define _vstprintf_s(...) MQPORT_T(vsprintf_s, vswprintf_s)(__VA_ARGS__)
#define _sntprintf_s(...) MQPORT_T(_snprintf_s, _snwprintf_s)(__VA_ARGS__)
#define _vsntprintf_s(...) MQPORT_T(_vsnprintf_s, _vsnwprintf_s)(__VA_ARGS__)
#define _sctprintf(...) MQPORT_T(_scprintf, _scwprintf)(__VA_ARGS__)
#define _vsctprintf(...) MQPORT_T(_vscprintf, _vscwprintf)(__VA_ARGS__)
#define _tscanf(...) MQPORT_T(scanf, wscanf)(__VA_ARGS__)
#define _ftscanf(...) MQPORT_T(fscanf, fwscanf)(__VA_ARGS__)
#define _stscanf(...) MQPORT_T(sscanf, swscanf)(__VA_ARGS__)
#define _tscanf_s(...) MQPORT_T(scanf_s, wscanf_s)(__VA_ARGS__)
#define _ftscanf_s(...) MQPORT_T(fscanf_s, fwscanf_s)(__VA_ARGS__)
#define _stscanf_s(...) MQPORT_T(sscanf_s, swscanf_s)(__VA_ARGS__)
#define _tcslen(...) MQPORT_T(strlen, wcslen)(__VA_ARGS__)
#define _tcsnlen(...) MQPORT_T(strnlen_s, wcsnlen_s)(__VA_ARGS__)
#define _tcscpy(...) MQPORT_T(strcpy, wcscpy)(__VA_ARGS__)
#define _tcscpy_s(...) MQPORT_T(strcpy_s, wcscpy_s)(__VA_ARGS__)
#define _tcsncpy(...) MQPORT_T(strncpy, wcsncpy)(__VA_ARGS__)
#define _tcsncpy_s(...) MQPORT_T(strncpy_s, wcsncpy_s)(__VA_ARGS__)
#define _tcscat(...) MQPORT_T(strcat, wcscat)(__VA_ARGS__)
#define _tcscat_s(...) MQPORT_T(strcat_s, wcscat_s)(__VA_ARGS__)
#define _tcsncat(...) MQPORT_T(strncat, wcsncat)(__VA_ARGS__)
#define _tcsncat_s(...) MQPORT_T(strncat_s, wcsncat_s)(__VA_ARGS__)
#define _tcscmp(...) MQPORT_T(strcmp, wcscmp)(__VA_ARGS__)
#define _tcsncmp(...) MQPORT_T(strncmp, wcsncmp)(__VA_ARGS__)
#define _tcschr(...) MQPORT_T(strchr, wcschr)(__VA_ARGS__)
#define _tcsrchr(...) MQPORT_T(strrchr, wcsrchr)(__VA_ARGS__)
#define _tcsspn(...) MQPORT_T(strspn, wcsspn)(__VA_ARGS__)
#define _tcscspn(...) MQPORT_T(strcspn, wcscspn)(__VA_ARGS__)
#define _tcspbrk(...) MQPORT_T(strpbrk, wcspbrk)(__VA_ARGS__)
#define _tcstol(...) MQPORT_T(strtol, wcstol)(__VA_ARGS__)
#define _tcstoul(...) MQPORT_T(strtoul, wcstoul)(__VA_ARGS__)
#define _tcstod(...) MQPORT_T(strtod, wcstod)(__VA_ARGS__)
#define _tcsftime(...) MQPORT_T(strftime, wcsftime)(__VA_ARGS__)
#define _tcsstr(...) MQPORT_T(strstr, wcsstr)(__VA_ARGS__)
#define _tcsicmp(...) MQPORT_T(_stricmp, _wcsicmp)(__VA_ARGS__)
#define _tcsnicmp(...) MQPORT_T(_strnicmp, _wcsnicmp)(__VA_ARGS__)
#define _ttoi(...) MQPORT_T(atoi, _wtoi)(__VA_ARGS__)
#define _ttol(...) MQPORT_T(atol, _wtol)(__VA_ARGS__)
#define _itot_s(...) MQPORT_T(_itoa_s, _itow_s)(__VA_ARGS__)
#define _ltot_s(...) MQPORT_T(_ltoa_s, _ltow_s)(__VA_ARGS__)
#define _ultot_s(...) MQPORT_T(_ultoa_s, _ultow_s)(__VA_ARGS__)
#define _i64tot_s(...) MQPORT_T(_i64toa_s, _i64tow_s)(__VA_ARGS__)
#define _putts(...) MQPORT_T(puts, _putws)(__VA_ARGS__)
#define _fputts(...) MQPORT_T(fputs, fputws)(__VA_ARGS__)
#define _fgetts(...) MQPORT_T(fgets, fgetws)(__VA_ARGS__)
#define _totupper(...) MQPORT_T(toupper, towupper)(__VA_ARGS__)
#define _totlower(...) MQPORT_T(tolower, towlower)(__VA_ARGS__)
#define _istalpha(...) MQPORT_T(isalpha, iswalpha)(__VA_ARGS__)
#define _istdigit(...) MQPORT_T(isdigit, iswdigit)(__VA_ARGS__)
#define _istspace(...) MQPORT_T(isspace, iswspace)(__VA_ARGS__)
