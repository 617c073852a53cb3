#pragma once

#include "support.h"

static void check_time(void) {
    const SYSTEMTIME leap = {2000, 2, 0, 29, 15, 4, 5, 678}, bad = {2001, 2, 0, 29, 0, 0, 0, 0};
    const SYSTEMTIME epoch = {1970, 1, 0, 1, 0, 0, 0, 0};
    const SYSTEMTIME winter = {2024, 3, 0, 31, 0, 59, 0, 0}, summer = {2024, 3, 0, 31, 1, 0, 0, 0};
    SYSTEMTIME time;
    FILETIME first, second;
    TIME_ZONE_INFORMATION zone;
    TCHAR text[64];
    FORM(SystemTimeToFileTime(&epoch, &first) && first.dwHighDateTime == 0x019DB1DE &&
         first.dwLowDateTime == 0xD53E8000);
    FORM(SystemTimeToFileTime(&leap, &second) && CompareFileTime(&first, &second) == -1);
    FORM(FileTimeToSystemTime(&second, &time) && time.wDayOfWeek == 2 && time.wDay == 29 &&
         time.wMilliseconds == 678);
    FAILS(!SystemTimeToFileTime(&bad, &first), ERROR_INVALID_PARAMETER);
    FORM(GetTimeZoneInformation(&zone) != TIME_ZONE_ID_UNKNOWN && zone.Bias == -60 &&
         zone.DaylightBias == -60);
    FORM(zone.DaylightDate.wMonth == 3 && zone.DaylightDate.wDay == 5 && zone.DaylightDate.wHour == 2);
    FORM(zone.StandardDate.wMonth == 10 && zone.StandardDate.wHour == 3 &&
         wcscmp(zone.StandardName, L"CET") == 0);
    for (int given = 0; given < 2; ++given) {
        FORM(SystemTimeToTzSpecificLocalTime(given ? &zone : NULL, &winter, &time) && time.wHour == 1);
        FORM(TzSpecificLocalTimeToSystemTime(given ? &zone : NULL, &time, &time) && time.wHour == 0);
        FORM(SystemTimeToTzSpecificLocalTime(given ? &zone : NULL, &summer, &time) && time.wHour == 3);
        FORM(TzSpecificLocalTimeToSystemTime(given ? &zone : NULL, &time, &time) && time.wHour == 1);
    }
    FORM(GetDateFormat(LOCALE_USER_DEFAULT, 0, &leap, NULL, text, 64) == 10 && SAME(text, "2/29/2000"));
    FORM(GetDateFormat(0, DATE_LONGDATE, &leap, NULL, text, 64) && SAME(text, "Tuesday, February 29, 2000"));
    FORM(GetDateFormat(0, 0, &leap, T("ddd 'd''y' MMM yy"), text, 64) && SAME(text, "Tue d'y Feb 00"));
    FORM(GetTimeFormat(0, TIME_NOSECONDS, &leap, NULL, text, 64) && SAME(text, "3:04 PM"));
    FORM(GetTimeFormat(0, 0, &leap, T("HH:mm:ss"), NULL, 0) == 9);
    FAILS(!GetTimeFormat(0, 0, &leap, T("HH:mm:ss"), text, 8), ERROR_INSUFFICIENT_BUFFER);
    FAILS(!GetDateFormat(0x0407, 0, &leap, NULL, text, 64), ERROR_INVALID_PARAMETER);
}

static DWORD WINAPI take_and_leave(LPVOID mutex) { ExitThread(WaitForSingleObject(mutex, 0) + 1); }

static DWORD on_another_thread(HANDLE mutex) {
    DWORD result = 0;
    HANDLE thread = CreateThread(NULL, 0, take_and_leave, mutex, 0, NULL);
    WaitForSingleObject(thread, INFINITE);
    GetExitCodeThread(thread, &result);
    CloseHandle(thread);
    return result - 1;
}

static void check_synchronisation(void) {
    HANDLE both[2] = {CreateMutex(NULL, TRUE, T("one")), CreateSemaphore(NULL, 1, 2, NULL)}, again;
    LONG count = 9;
    const DWORD slot = TlsAlloc();
    FAILS(again = CreateMutex(NULL, TRUE, T("one")), ERROR_ALREADY_EXISTS);
    FAILS(!CreateEvent(NULL, TRUE, TRUE, T("one")), ERROR_INVALID_HANDLE);
    FAILS(!SetEvent(again), ERROR_INVALID_HANDLE);
    FORM(WaitForMultipleObjects(2, both, TRUE, 0) == WAIT_OBJECT_0 &&
         WaitForSingleObject(both[1], 0) == WAIT_TIMEOUT);
    FORM(ReleaseMutex(again) && on_another_thread(again) == WAIT_TIMEOUT && ReleaseMutex(again));
    FAILS(!ReleaseMutex(again), ERROR_NOT_OWNER);
    FORM(on_another_thread(again) == WAIT_OBJECT_0 && WaitForSingleObject(again, 0) == WAIT_ABANDONED);
    FORM(ReleaseSemaphore(both[1], 2, &count) && count == 0);
    FAILS(!ReleaseSemaphore(both[1], 1, NULL), ERROR_TOO_MANY_POSTS);
    FORM(on_another_thread(both[1]) == 0 && on_another_thread(both[1]) == 0 &&
         on_another_thread(both[1]) == WAIT_TIMEOUT);
    FORM(CloseHandle(again) && CloseHandle(both[0]) && CloseHandle(both[1]));
    FAILS(!OpenMutex(SYNCHRONIZE, FALSE, T("one")), ERROR_FILE_NOT_FOUND);
    FORM(!TlsGetValue(slot) && TlsSetValue(slot, &count) && TlsGetValue(slot) == &count && TlsFree(slot));
    again = NULL;
    FORM(!InterlockedCompareExchangePointer(&again, &count, NULL) &&
         InterlockedExchangePointer(&again, NULL) == &count);
    FORM(InterlockedOr(&count, 6) == 0 && InterlockedAnd(&count, 3) == 6 && count == 2);
}

static DWORD with_arguments(LPTSTR text, LPCTSTR source, ...) {
    va_list list;
    va_start(list, source);
    const DWORD length = FormatMessage(FORMAT_MESSAGE_FROM_STRING, source, 0, 0, text, 64, &list);
    va_end(list);
    return length;
}

static void check_messages(void) {
    TCHAR text[64];
    LPTSTR made = NULL;
    const DWORD_PTR array[] = {(DWORD_PTR)T("one two three")};
    FORM(FormatMessage(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_ALLOCATE_BUFFER, NULL,
                       HRESULT_FROM_WIN32(2), 0, (LPTSTR)&made, 0, NULL) == 25);
    FORM(SAME(made, "The file was not found.\r\n") && !LocalFree(made));
    FORM(FormatMessage(FORMAT_MESSAGE_FROM_HMODULE, LoadLibrary(T("MqUtil")), MQ_ERROR_QUEUE_NOT_FOUND, 0,
                       text, 64, NULL) &&
         SAME(text, "Queue not found (MQ_ERROR_QUEUE_NOT_FOUND).\r\n"));
    FAILS(!FormatMessage(FORMAT_MESSAGE_FROM_SYSTEM, NULL, MQ_ERROR, 0, text, 64, NULL),
          ERROR_MR_MID_NOT_FOUND);
    FAILS(!FormatMessage(FORMAT_MESSAGE_FROM_SYSTEM, NULL, 2, 0, text, 25, NULL), ERROR_INSUFFICIENT_BUFFER);
    FORM(with_arguments(text, T("%2!04d! %1 %3!*s! 5%%%n%0x"), T("é"), -7, 3, T("a")) &&
         SAME(text, "-007 é   a 5%\r\n"));
    FAILS(!with_arguments(text, T("%1!n!"), text), ERROR_INVALID_PARAMETER);
    FORM(FormatMessage(FORMAT_MESSAGE_FROM_STRING | FORMAT_MESSAGE_ARGUMENT_ARRAY | 8, T("%1"), 0, 0, text,
                       64, (va_list*)array) &&
         SAME(text, "one two\r\nthree"));
    FORM(FormatMessage(FORMAT_MESSAGE_FROM_STRING | FORMAT_MESSAGE_IGNORE_INSERTS, T("%1!d!"), 0, 0, text, 64,
                       NULL) &&
         SAME(text, "%1!d!"));
}

static void check_process(void) {
    TCHAR text[1024];
    DWORD size = 3;
    int count = 0;
    LPWSTR* words = CommandLineToArgvW(L"\"c:\\a b\\\" x\\\\\"y z\"  \\\"\\n \"\"", &count);
    FORM(count == 4 && !wcscmp(words[0], L"c:\\a b\\") && !wcscmp(words[1], L"x\\y z") &&
         !wcscmp(words[2], L"\"\\n") && !*words[3]);
    LocalFree(words);
    FORM(SetEnvironmentVariable(T("Inbox"), T("a")) && SetEnvironmentVariable(T("INBOX"), T("abc")));
    FORM(GetEnvironmentVariable(T("Inbox"), text, 3) == 4 &&
         GetEnvironmentVariable(T("inbox"), text, 4) == 3);
    FORM(ExpandEnvironmentStrings(T("%inbox%\\%none%"), text, 64) == 11 && SAME(text, "abc\\%none%"));
    FAILS(SetEnvironmentVariable(T("inbox"), NULL) && !GetEnvironmentVariable(T("Inbox"), text, 4),
          ERROR_ENVVAR_NOT_FOUND);
    FAILS(!GetComputerNameEx(ComputerNameDnsHostname, text, &size) && size == 7, ERROR_MORE_DATA);
    FORM(GetComputerNameEx(ComputerNameDnsHostname, text, &size) && size == 6 && SAME(text, "ported"));
    size = 0;
    FAILS(!GetUserName(NULL, &size), ERROR_INSUFFICIENT_BUFFER);
    FORM(GetUserName(text, &size) && (int)size == lstrlen(text) + 1);
    FORM(GetModuleFileName(NULL, text, 1024) && SAME(_tcsrchr(text, '\\'), "\\system_forms") &&
         GetFileAttributes(text) == FILE_ATTRIBUTE_ARCHIVE);
    FAILS(GetModuleFileName(NULL, text, 3) == 3 && !text[2], ERROR_INSUFFICIENT_BUFFER);
    FORM(GetProcAddress(LoadLibrary(T("C:\\Windows\\MQRT.dll")), "MQCloseQueue") == (FARPROC)MQCloseQueue);
    FAILS(!GetProcAddress(GetModuleHandle(T("mqrt.dll")), "malloc"), ERROR_PROC_NOT_FOUND);
    FAILS(!LoadLibrary(T("other.dll")), ERROR_MOD_NOT_FOUND);
}

static void check_text_and_memory(void) {
    TCHAR text[64];
    UUID uuid;
    RPC_CSTR made = NULL;
    RPC_STATUS status;
    BYTE* block = (BYTE*)HeapAlloc(GetProcessHeap(), 0, 3);
    FillMemory(block, 3, 7);
    block = (BYTE*)HeapReAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, block, 999);
    FORM(block[2] == 7 && block[3] == 0 && block[998] == 0 && LocalSize(block) >= 999);
    FAILS(!GlobalReAlloc(block, 99999, 0), ERROR_NOT_ENOUGH_MEMORY);
    HeapFree(GetProcessHeap(), 0, block);
    FORM(lstrcpyn(text, T("abc"), 3) && lstrcat(text, T("é")) && SAME(CharUpper(text), "ABÉ"));
    FORM(lstrcmpi(text, T("abé")) == 0 && lstrcmp(T("a"), T("B")) < 0 && lstrcmp(T("A"), T("a")) > 0);
    FORM(CharLower((LPTSTR)'Q') == (LPTSTR)'q' && IsCharAlphaW(L'é') && !IsCharUpper('q'));
    FORM(UuidFromStringW(L"0C733A30-2a1c-11ce-ade5-00aa0044773d", &uuid) == RPC_S_OK &&
         UuidEqual(&uuid, &IID_ISequentialStream, &status));
    FORM(UuidToStringA(&uuid, &made) == RPC_S_OK &&
         !strcmp((char*)made, "0c733a30-2a1c-11ce-ade5-00aa0044773d"));
    FORM(RpcStringFreeA(&made) == RPC_S_OK && !made &&
         UuidFromStringW(L"0C73", &uuid) == RPC_S_INVALID_STRING_UUID);
    FORM(MAKELONG(MAKEWORD(1, 2), 3) == 0x30201 && MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US) == 0x409);
    FORM(CONTAINING_RECORD(&uuid.Data3, UUID, Data3) == &uuid && min(1, 2) == 1);
}

/* check.sh reads what these print. */
static void check_output(void) {
    LPCTSTR strings[] = {T("one\nline"), T("é")};
    HANDLE source = RegisterEventSource(NULL, T("Relay"));
    TCHAR title[8];
    printf("printf, ");
    FORM(SetConsoleTitle(T("Title")) && GetConsoleTitle(title, 8) == 5 && SAME(title, "Title"));
    FORM(SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED));
    FORM(WriteConsole(GetStdHandle(STD_OUTPUT_HANDLE), T("é\n"), (DWORD)lstrlen(T("é\n")), NULL, NULL));
    FORM(ReportEvent(source, EVENTLOG_WARNING_TYPE, 0, 7, NULL, 2, 0, strings, NULL) &&
         DeregisterEventSource(source));
    OutputDebugString(T("trace\n"));
    FAILS(!OpenSCManager(NULL, NULL, SC_MANAGER_ALL_ACCESS), ERROR_CALL_NOT_IMPLEMENTED);
}

static void check_system_forms(void) {
    check_time();
    check_synchronisation();
    check_messages();
    check_process();
    check_text_and_memory();
    check_output();
}
