#define UNICODE
#define _UNICODE
#include <unistd.h>

#include "file_forms.h"
#include "system_forms.h"

static int forms, failures;
static HANDLE done;
static DWORD seen = 99, seen_on, dispatcher_thread;

void check_form(int holds, const char* text, const char* file, int line) {
    const DWORD error = GetLastError();
    ++forms;
    if (holds) return;
    ++failures;
    fprintf(stderr, "%s:%d: not true: %s (last error %u)\n", file, line, text, error);
}

static BOOL WINAPI decline(DWORD event) { return event == CTRL_LOGOFF_EVENT; }

static BOOL WINAPI note(DWORD event) {
    seen = event;
    seen_on = GetCurrentThreadId();
    return SetEvent(done);
}

static DWORD WINAPI control(DWORD code, DWORD type, LPVOID data, LPVOID context) {
    return context == &seen && type == 0 && !data && note(code) ? NO_ERROR : ERROR_INVALID_DATA;
}

static void WINAPI serve(DWORD count, LPTSTR* arguments) {
    SERVICE_STATUS status = {SERVICE_WIN32_OWN_PROCESS, SERVICE_RUNNING, SERVICE_ACCEPT_STOP, 0, 0, 0, 0};
    SERVICE_STATUS_HANDLE service = RegisterServiceCtrlHandlerEx(L"", control, &seen);
    FORM(count == 2 && SAME(arguments[0], "Relay") && SAME(arguments[1], "é \"b\""));
    /* The request comes while the service is still starting. */
    kill(getpid(), SIGTERM);
    FORM(SetServiceStatus(service, &status) && WaitForSingleObject(done, 60000) == WAIT_OBJECT_0);
    FORM(seen == SERVICE_CONTROL_STOP && seen_on == dispatcher_thread);
    status.dwCurrentState = SERVICE_STOPPED;
    status.dwWin32ExitCode = ERROR_SERVICE_SPECIFIC_ERROR;
    status.dwServiceSpecificExitCode = 3;
    SetServiceStatus(service, &status);
}

static void check_signals(void) {
    SERVICE_TABLE_ENTRY table[] = {{L"Relay", serve}, {NULL, NULL}};
    done = CreateEvent(NULL, FALSE, FALSE, NULL);
    dispatcher_thread = GetCurrentThreadId();
    FORM(SetConsoleCtrlHandler(NULL, FALSE) && SetConsoleCtrlHandler(note, TRUE) &&
         SetConsoleCtrlHandler(decline, TRUE));
    kill(getpid(), SIGINT);
    FORM(WaitForSingleObject(done, 60000) == WAIT_OBJECT_0 && seen == CTRL_C_EVENT &&
         seen_on != dispatcher_thread);
    FORM(SetConsoleCtrlHandler(note, FALSE));
    FAILS(!SetConsoleCtrlHandler(note, FALSE), ERROR_INVALID_PARAMETER);
    FAILS(!RegisterServiceCtrlHandlerEx(L"Relay", control, NULL), ERROR_SERVICE_NOT_IN_EXE);
    FORM(StartServiceCtrlDispatcher(table));
    FAILS(!StartServiceCtrlDispatcher(table), ERROR_SERVICE_ALREADY_RUNNING);
    /* A repeated request to stop leaves the program time to finish. */
    kill(getpid(), SIGTERM);
    FORM(WaitForSingleObject(done, 100) == WAIT_TIMEOUT);
}

int APIENTRY _tWinMain(HINSTANCE self, HINSTANCE previous, LPTSTR line, int show) {
    if (__argc == 3) {
        SetConsoleCtrlHandler(decline, TRUE);
        kill(getpid(), SIGTERM);
        Sleep(60000);
        return 0;
    }
    FORM(self == GetModuleHandle(NULL) && !previous && show == SW_SHOWDEFAULT);
    FORM(SAME(line, "\"é \\\"b\\\"\"") && __argc == 2 && SAME(__targv[1], "é \"b\"") && !__argv[2]);
    check_system_forms();
    check_file_forms();
    check_cpp_forms();
    check_signals();
    printf("%d of %d forms are wrong\n", failures, forms);
    return failures != 0;
}
