/* The C runtime and Win32 forms. They are compiled as narrow C++ and as UNICODE C. */
#pragma once

#include <WTypes.h>
#include <Windows.h>
#include <tchar.h>

#include "crt_file_forms.h"
#include "crt_library_forms.h"
#include "form.h"

#define PRINTS(text, ...) FORM(sprintf_s(a, 99, __VA_ARGS__) == (int)strlen(text) && IS(a, text))
#define WPRINTS(text, ...) FORM(swprintf_s(w, 99, __VA_ARGS__) == (int)wcslen(text) && WIS(w, text))

static void check_printing(void) {
    char a[99];
    WCHAR w[99];
    const char unterminated[2] = {'a', 'b'};
    WPRINTS(L"DIRECT=OS:pc\\q", L"DIRECT=OS:%s\\%S", L"pc", "q");
    WPRINTS(L"é ü ö ä", L"%hs %ls %ws %hS", "é", L"ü", L"ö", "ä");
    WPRINTS(L"é a 100%", L"%c %C 100%%", L'é', 'a');
    WPRINTS(L"[   é][ab  ][00a]", L"[%4S][%*.*s][%03s]", "é", -4, 2, L"abc", L"a");
    PRINTS("é q ü", "%S %s %C", L"é", "q", L'ü');
    PRINTS("ab (null) (null)", "%.2s %s %S", unterminated, (char*)NULL, (WCHAR*)NULL);
    PRINTS("-1 c00e0003 4294967295", "%ld %lx %lu", (LONG)-1, (HRESULT)0xC00E0003, (DWORD)INFINITE);
    PRINTS("-1 -2 -3 -4 -5 -6 -7", "%ld %ld %ld %ld %ld %ld %ld", -1L, -2, -3L, -4, -5L, -6, -7L);
    PRINTS("-5000000000 12a05f200 7 8", "%I64d %llx %Iu %I32d", (__int64)-5000000000, 5000000000ULL,
           (size_t)7, 8);
    PRINTS("5000000000", "%" PRId64, (int64_t)5000000000);
    PRINTS("+0042|2.50|1.5|-1|ff", "%+05d|%.2lf|%Lg|%hd|%hhx", 42, 2.5, 1.5L, 65535, -1);
    PRINTS(sizeof(void*) == 8 ? "00000000000000AB" : "000000AB", "%p", (void*)0xAB);
    FORM(swprintf(w, L"%s!", L"old") == 4 && WIS(w, L"old!"));
    FORM(swprintf(w, 3, L"%s", L"long") == -1 && WIS(w, L"lo"));
    FORM(snprintf(a, 3, "%S", L"long") == 4 && IS(a, "lo"));
    FORM(sprintf(a, "%S", L"xyz") == 3 && _snprintf(a, 2, "abc") == -1 && IS(a, "abz"));
    FORM(_snprintf(a, 2, "cd") == 2 && IS(a, "cdz") && _scwprintf(L"%d", 100) == 3);
    FORM(_snwprintf_s(w, 4, _TRUNCATE, L"%s", L"long") == -1 && WIS(w, L"lon"));
    FORM(_snprintf_s(a, 9, 2, "long") == -1 && IS(a, "lo") && _snprintf_s(a, 9, 4, "long") == 4);
    FORM(wsprintfW(w, L"%s%d", L"q", 1) == 2 && WIS(w, L"q1"));
    REFUSED(sprintf_s(a, 4, "long") == -1 && IS(a, "") && errno == ERANGE);
    REFUSED(_snprintf_s(a, 4, 4, "long") == -1);
    REFUSED(sprintf_s(a, 9, "%n", &a) == -1);
    REFUSED(sprintf_s(a, 9, "50%") == -1);
}

static void check_scanning(void) {
    char a[8], c = 0, *pointer = a;
    WCHAR w[8];
    DWORD pair[2] = {0, 7};
    long whole = 1L << 30;
    int i = 0;
    double real = 0;
    __int64 big = 0;
    FILE* file = tmpfile();
    FORM(sscanf_s("12 -3", "%lu %ld", &pair[0], &whole) == 2 && pair[0] == 12 && pair[1] == 7 && whole == -3);
    FORM(sscanf("ff", "%lx", &pair[0]) == 1 && pair[0] == 255 && pair[1] == 7);
    FORM(sscanf_s("2.5,5000000000", "%lf,%I64d", &real, &big) == 2 && real == 2.5 && big == 5000000000);
    FORM(sscanf_s("ab 5", "%s %d", pointer, 8, &i) == 2 && IS(a, "ab") && i == 5);
    FORM(sscanf_s("cd 6", "%s %d", a, &i) == 2 && IS(a, "cd") && i == 6);
    FORM(sscanf_s("x y", "%c %c", &c, 1, a) == 2 && c == 'x' && a[0] == 'y');
    FORM(sscanf_s("12345678", "%s", a) == 0 && sscanf_s("abc", "%s", pointer, 3) == 0 && IS(a, ""));
    FORM(sscanf_s("k=v 9%", "%[^=]=%*s %d%%%n", a, sizeof a, &i, &pair[0]) == 2 && IS(a, "k") &&
         pair[0] == 6);
    FORM(swscanf_s(L"é ü", L"%s %S", w, _countof(w), a, _countof(a)) == 2 && WIS(w, L"é") && IS(a, "ü"));
    FORM(swscanf(L"abcd", L"%2s", w) == 1 && WIS(w, L"ab"));
    FORM(sscanf_s("", "%d", &i) == EOF && sscanf_s("x", "%d", &i) == 0);
    REFUSED(sscanf_s("ab", "%s", pointer) == EOF);
    REFUSED(sscanf_s("1 2", "%d %d", &i) == EOF);
    FORM(fprintf(file, "1 ") == 2 && fwprintf(file, L"%s ", L"é") == 2 && fputws(L"ü\n", file) >= 0 &&
         fputwc(L'ö', file) == L'ö');
    rewind(file);
    FORM(fscanf_s(file, "%d", &i) == 1 && fwscanf_s(file, L"%s ", w, 8) == 1 && i == 1 && WIS(w, L"é"));
    FORM(fgetws(w, 8, file) && WIS(w, L"ü\n") && fgetws(w, 8, file) && WIS(w, L"ö") && !fgetws(w, 8, file));
    fclose(file);
}

static void check_strings(void) {
    char a[40];
    WCHAR w[8];
    TCHAR t[16];
    size_t count = 0;
    FORM(wcscpy_s(w, 8, L"abc") == 0 && wcscat_s(w, 8, L"defg") == 0 && WIS(w, L"abcdefg"));
    REFUSED(wcscat_s(w, 8, L"h") == ERANGE && WIS(w, L""));
    FORM(wcsncpy_s(w, 3, L"abc", _TRUNCATE) == STRUNCATE && WIS(w, L"ab"));
    FORM(strncpy_s(a, 3, "abc", 2) == 0 && strncat_s(a, 4, "cd", _TRUNCATE) == STRUNCATE && IS(a, "abc"));
    REFUSED(strcpy_s(a, 3, "abc") == ERANGE && IS(a, ""));
    REFUSED(strcpy_s(a, 3, NULL) == EINVAL);
    FORM(memcpy_s(a, 3, "xy", 3) == 0 && strnlen_s(a, 9) == 2 && strnlen_s(a, 1) == 1 &&
         strnlen_s(NULL, 1) == 0);
    REFUSED(memcpy_s(a, 2, "xy", 3) == ERANGE && a[1] == 0);
    FORM(_stricmp("Ab", "aB") == 0 && _wcsicmp(L"a", L"B") < 0 && _wcsnicmp(L"Ab", L"ac", 1) == 0);
    FORM(stricmp("X", "x") == 0 && strcpy_s(a, 3, "xy") == 0 && SecureZeroMemory(a + 1, 1) && IS(a, "x"));
    FORM(_itoa_s(-12, a, 40, 10) == 0 && IS(a, "-12") && _itoa_s(-1, a, 40, 16) == 0 && IS(a, "ffffffff"));
    FORM(_ultoa_s((DWORD)-1, a, 40, 10) == 0 && IS(a, "4294967295") && _wtoi(L" -7x") == -7);
    REFUSED(_itow_s(100, w, 3, 10) == ERANGE);
    REFUSED(_itoa_s(1, a, 40, 1) == EINVAL);
    FORM(mbstowcs_s(&count, w, 8, "éab", 2) == 0 && count == 3 && WIS(w, L"éa"));
    FORM(wcstombs_s(&count, a, 3, L"aé", _TRUNCATE) == STRUNCATE && count == 2 && IS(a, "a"));
    FORM(wcstombs_s(&count, NULL, 0, L"aé", 0) == 0 && count == 4);
    FORM(_tcscpy_s(t, 16, _T("a")) == 0 && _tcscat_s(t, 16, TEXT("B")) == 0 && _tcsicmp(t, _T("Ab")) == 0);
    FORM(_stprintf_s(t, 16, _T("%s%d"), _T("4"), 2) == 2 && _ttoi(t) == 42 && lstrlen(t) == 2);
}

static void check_win32(void) {
    char a[8];
    WCHAR w[8];
    TCHAR name[MAX_COMPUTERNAME_LENGTH + 1];
    DWORD size = 6;
    LONG narrow = 0;
    volatile long wide = 5;
    FORM(MultiByteToWideChar(CP_ACP, 0, "éa", -1, NULL, 0) == 3);
    FORM(MultiByteToWideChar(CP_UTF8, 0, "éa", -1, w, 8) == 3 && WIS(w, L"éa"));
    FORM(!MultiByteToWideChar(CP_ACP, 0, "abc", 3, w, 2) && GetLastError() == ERROR_INSUFFICIENT_BUFFER);
    FORM(!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, "\xFF", 1, w, 8) &&
         GetLastError() == ERROR_NO_UNICODE_TRANSLATION);
    FORM(!MultiByteToWideChar(1252, 0, "a", 1, w, 8) && GetLastError() == ERROR_INVALID_PARAMETER);
    FORM(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, L"\xD83D\xDE00", -1, a, 8, NULL, NULL) == 5 &&
         IS(a, "😀"));
    FORM(WideCharToMultiByte(CP_ACP, 0, L"é", -1, a, 8, NULL, NULL) == 3 && IS(a, "é"));
    FORM(!GetComputerName(name, &size) && GetLastError() == ERROR_BUFFER_OVERFLOW && size == 7);
    FORM(GetComputerName(name, &size) && size == 6 && _tcsicmp(name, _T("ported")) == 0);
    FORM(InterlockedIncrement(&narrow) == 1 && InterlockedDecrement(&wide) == 4);
    FORM(InterlockedExchange(&narrow, 3) == 1 && InterlockedExchangeAdd(&narrow, 2) == 3);
    FORM(InterlockedCompareExchange(&narrow, 9, 4) == 5 && InterlockedCompareExchange(&narrow, 9, 5) == 5 &&
         narrow == 9);
    Sleep(0);
    Sleep(1);
    FORM(MessageBox(NULL, TEXT("é"), TEXT("Title"), MB_OK | MB_ICONERROR) == IDOK);
}

static void check_crt_forms(void) {
    check_printing();
    check_scanning();
    check_strings();
    check_library_forms();
    check_file_forms();
    check_win32();
    FORM(take_bad_arguments() == 0);
}
