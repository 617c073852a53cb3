/* Part of win32_api.h: services, which run in the foreground, and their event log. */
#pragma once

#include <mqport/win32_base.h>

#define SERVICE_WIN32_OWN_PROCESS 0x10
#define SERVICE_WIN32_SHARE_PROCESS 0x20
#define SERVICE_WIN32 0x30
#define SERVICE_INTERACTIVE_PROCESS 0x100
#define SERVICE_STOPPED 1
#define SERVICE_START_PENDING 2
#define SERVICE_STOP_PENDING 3
#define SERVICE_RUNNING 4
#define SERVICE_CONTINUE_PENDING 5
#define SERVICE_PAUSE_PENDING 6
#define SERVICE_PAUSED 7
#define SERVICE_ACCEPT_STOP 0x1
#define SERVICE_ACCEPT_PAUSE_CONTINUE 0x2
#define SERVICE_ACCEPT_SHUTDOWN 0x4
#define SERVICE_ACCEPT_PARAMCHANGE 0x8
#define SERVICE_ACCEPT_POWEREVENT 0x40
#define SERVICE_ACCEPT_SESSIONCHANGE 0x80
#define SERVICE_ACCEPT_PRESHUTDOWN 0x100
#define SERVICE_CONTROL_STOP 1
#define SERVICE_CONTROL_PAUSE 2
#define SERVICE_CONTROL_CONTINUE 3
#define SERVICE_CONTROL_INTERROGATE 4
#define SERVICE_CONTROL_SHUTDOWN 5
#define SERVICE_CONTROL_PARAMCHANGE 6
#define SERVICE_CONTROL_POWEREVENT 13
#define SERVICE_CONTROL_SESSIONCHANGE 14
#define SERVICE_CONTROL_PRESHUTDOWN 15
#define EVENTLOG_SUCCESS 0x0
#define EVENTLOG_ERROR_TYPE 0x1
#define EVENTLOG_WARNING_TYPE 0x2
#define EVENTLOG_INFORMATION_TYPE 0x4
#define EVENTLOG_AUDIT_SUCCESS 0x8
#define EVENTLOG_AUDIT_FAILURE 0x10

/* For the calls to the service control manager. */
#define SC_MANAGER_CONNECT 0x1
#define SC_MANAGER_CREATE_SERVICE 0x2
#define SC_MANAGER_ENUMERATE_SERVICE 0x4
#define SC_MANAGER_ALL_ACCESS 0xF003F
#define SERVICE_QUERY_CONFIG 0x1
#define SERVICE_CHANGE_CONFIG 0x2
#define SERVICE_QUERY_STATUS 0x4
#define SERVICE_ENUMERATE_DEPENDENTS 0x8
#define SERVICE_START 0x10
#define SERVICE_STOP 0x20
#define SERVICE_PAUSE_CONTINUE 0x40
#define SERVICE_INTERROGATE 0x80
#define SERVICE_ALL_ACCESS 0xF01FF
#define SERVICE_AUTO_START 2
#define SERVICE_DEMAND_START 3
#define SERVICE_DISABLED 4
#define SERVICE_ERROR_IGNORE 0
#define SERVICE_ERROR_NORMAL 1
#define SERVICE_ERROR_SEVERE 2
#define SERVICE_ERROR_CRITICAL 3
#define SERVICE_NO_CHANGE 0xFFFFFFFF
#define SERVICE_CONFIG_DESCRIPTION 1
#define SERVICES_ACTIVE_DATABASE TEXT("ServicesActive")

DECLARE_HANDLE(SC_HANDLE);
DECLARE_HANDLE(SERVICE_STATUS_HANDLE);
typedef void (*LPHANDLER_FUNCTION)(DWORD control);
typedef DWORD (*LPHANDLER_FUNCTION_EX)(DWORD control, DWORD event_type, LPVOID event_data, LPVOID context);
typedef enum _SC_STATUS_TYPE { SC_STATUS_PROCESS_INFO } SC_STATUS_TYPE;

#define MQPORT_SERVICE_STATUS                                                                            \
    DWORD dwServiceType, dwCurrentState, dwControlsAccepted, dwWin32ExitCode, dwServiceSpecificExitCode, \
        dwCheckPoint, dwWaitHint
typedef struct _SERVICE_STATUS {
    MQPORT_SERVICE_STATUS;
} SERVICE_STATUS, *LPSERVICE_STATUS;
typedef struct _SERVICE_STATUS_PROCESS {
    MQPORT_SERVICE_STATUS, dwProcessId, dwServiceFlags;
} SERVICE_STATUS_PROCESS, *LPSERVICE_STATUS_PROCESS;

MQPORT_BEGIN_C
MQPORT_API BOOL mqport_run_services(size_t width, LPCVOID table) MQPORT_NOEXCEPT;
MQPORT_API SERVICE_STATUS_HANDLE mqport_service_handler(size_t width, LPCVOID name,
                                                        LPHANDLER_FUNCTION handler,
                                                        LPHANDLER_FUNCTION_EX handler_ex,
                                                        LPVOID context) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_service_status(SERVICE_STATUS_HANDLE service,
                                      const SERVICE_STATUS* status) MQPORT_NOEXCEPT;
MQPORT_API HANDLE mqport_event_source(size_t width, LPCVOID name) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_report_event(size_t width, HANDLE source, WORD type, DWORD id, WORD count,
                                    LPCVOID strings) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_INLINE BOOL SetServiceStatus(SERVICE_STATUS_HANDLE service, LPSERVICE_STATUS status) {
    return mqport_service_status(service, status);
}
MQPORT_INLINE BOOL DeregisterEventSource(HANDLE source) { return CloseHandle(source); }

/* OpenSCManager always fails, so no SC_HANDLE is valid. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
MQPORT_INLINE SC_HANDLE mqport_no_service(DWORD error) {
    SetLastError(error);
    return NULL;
}
MQPORT_INLINE BOOL CloseServiceHandle(SC_HANDLE handle) { return mqport_fail(ERROR_INVALID_HANDLE); }
MQPORT_INLINE BOOL DeleteService(SC_HANDLE service) { return mqport_fail(ERROR_INVALID_HANDLE); }
MQPORT_INLINE BOOL ControlService(SC_HANDLE service, DWORD control, LPSERVICE_STATUS status) {
    return mqport_fail(ERROR_INVALID_HANDLE);
}
MQPORT_INLINE BOOL QueryServiceStatus(SC_HANDLE service, LPSERVICE_STATUS status) {
    return mqport_fail(ERROR_INVALID_HANDLE);
}
MQPORT_INLINE BOOL QueryServiceStatusEx(SC_HANDLE service, SC_STATUS_TYPE level, LPBYTE buffer, DWORD size,
                                        LPDWORD needed) {
    return mqport_fail(ERROR_INVALID_HANDLE);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_SERVICE_FORMS(X, T)                                                                           \
    typedef void (*LPSERVICE_MAIN_FUNCTION##X)(DWORD count, T * *arguments);                                 \
    typedef struct _SERVICE_TABLE_ENTRY##X {                                                                 \
        const T* lpServiceName;                                                                              \
        LPSERVICE_MAIN_FUNCTION##X lpServiceProc;                                                            \
    } SERVICE_TABLE_ENTRY##X, *LPSERVICE_TABLE_ENTRY##X;                                                     \
    typedef struct _SERVICE_DESCRIPTION##X {                                                                 \
        const T* lpDescription;                                                                              \
    } SERVICE_DESCRIPTION##X;                                                                                \
    MQPORT_INLINE BOOL StartServiceCtrlDispatcher##X(const SERVICE_TABLE_ENTRY##X* table) {                  \
        return mqport_run_services(sizeof(T), table);                                                        \
    }                                                                                                        \
    MQPORT_INLINE SERVICE_STATUS_HANDLE RegisterServiceCtrlHandler##X(const T* name,                         \
                                                                      LPHANDLER_FUNCTION handler) {          \
        return mqport_service_handler(sizeof(T), name, handler, NULL, NULL);                                 \
    }                                                                                                        \
    MQPORT_INLINE SERVICE_STATUS_HANDLE RegisterServiceCtrlHandlerEx##X(                                     \
        const T* name, LPHANDLER_FUNCTION_EX handler, LPVOID context) {                                      \
        return mqport_service_handler(sizeof(T), name, NULL, handler, context);                              \
    }                                                                                                        \
    MQPORT_INLINE HANDLE RegisterEventSource##X(const T* computer, const T* name) {                          \
        return mqport_event_source(sizeof(T), name);                                                         \
    }                                                                                                        \
    MQPORT_INLINE BOOL ReportEvent##X(HANDLE source, WORD type, WORD category, DWORD id, PVOID user,         \
                                      WORD count, DWORD data_size, const T* const* strings, LPCVOID data) {  \
        return mqport_report_event(sizeof(T), source, type, id, count, strings);                             \
    }                                                                                                        \
    MQPORT_INLINE SC_HANDLE OpenSCManager##X(const T* computer, const T* database, DWORD rights) {           \
        fputs(                                                                                               \
            "mqport: there is no service control manager. Run the program itself, as from a systemd "        \
            "unit.\n",                                                                                       \
            stderr);                                                                                         \
        return mqport_no_service(ERROR_CALL_NOT_IMPLEMENTED);                                                \
    }                                                                                                        \
    MQPORT_INLINE SC_HANDLE OpenService##X(SC_HANDLE manager, const T* name, DWORD rights) {                 \
        return mqport_no_service(ERROR_INVALID_HANDLE);                                                      \
    }                                                                                                        \
    MQPORT_INLINE SC_HANDLE CreateService##X(SC_HANDLE manager, const T* name, const T* title, DWORD rights, \
                                             DWORD type, DWORD start, DWORD on_error, const T* path,         \
                                             const T* group, LPDWORD tag, const T* dependencies,             \
                                             const T* account, const T* password) {                          \
        return mqport_no_service(ERROR_INVALID_HANDLE);                                                      \
    }                                                                                                        \
    MQPORT_INLINE BOOL StartService##X(SC_HANDLE service, DWORD count, const T* const* arguments) {          \
        return mqport_fail(ERROR_INVALID_HANDLE);                                                            \
    }                                                                                                        \
    MQPORT_INLINE BOOL ChangeServiceConfig2##X(SC_HANDLE service, DWORD level, LPVOID info) {                \
        return mqport_fail(ERROR_INVALID_HANDLE);                                                            \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_SERVICE_FORMS)

/* NOLINTEND(misc-unused-parameters) */
#pragma GCC diagnostic pop

#define LPSERVICE_MAIN_FUNCTION MQPORT_AW(LPSERVICE_MAIN_FUNCTION)
#define SERVICE_TABLE_ENTRY MQPORT_AW(SERVICE_TABLE_ENTRY)
#define LPSERVICE_TABLE_ENTRY MQPORT_AW(LPSERVICE_TABLE_ENTRY)
#define SERVICE_DESCRIPTION MQPORT_AW(SERVICE_DESCRIPTION)
#define StartServiceCtrlDispatcher MQPORT_AW(StartServiceCtrlDispatcher)
#define RegisterServiceCtrlHandler MQPORT_AW(RegisterServiceCtrlHandler)
#define RegisterServiceCtrlHandlerEx MQPORT_AW(RegisterServiceCtrlHandlerEx)
#define RegisterEventSource MQPORT_AW(RegisterEventSource)
#define ReportEvent MQPORT_AW(ReportEvent)
#define OpenSCManager MQPORT_AW(OpenSCManager)
#define OpenService MQPORT_AW(OpenService)
#define CreateService MQPORT_AW(CreateService)
#define StartService MQPORT_AW(StartService)
#define ChangeServiceConfig2 MQPORT_AW(ChangeServiceConfig2)
