#define COBJMACROS
#define UNICODE
#define _UNICODE
#include <MQ.H>
#include <mqoai.H>
#include <shlwapi.h>

#include "crt_forms.h"

static int forms, failures, bad_arguments;

void check_form(int holds, const char* text, const char* file, int line) {
    ++forms;
    if (holds) return;
    ++failures;
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, text);
}

static void count_bad_argument(LPCWSTR cause, LPCWSTR function, LPCWSTR file, unsigned line,
                               uintptr_t reserved) {
    (void)file, (void)line, (void)reserved;
    if (*cause && *function) ++bad_arguments;
}

int take_bad_arguments(void) { return InterlockedExchange(&bad_arguments, 0); }

static void check_c_macros(void) {
    ITransaction* transaction = NULL;
    FORM(MQBeginTransaction(&transaction) == MQ_OK && ITransaction_Commit(transaction, FALSE, 0, 0) == S_OK &&
         ITransaction_Release(transaction) == 0);
}

int __cdecl _tmain(int argc, _TCHAR* argv[], _TCHAR* envp[]) {
    WCHAR small[2];
    if (argc == 2 && WIS(argv[1], L"overflow")) return wcscpy_s(small, _countof(small), argv[1]) * 0;
    if (argc == 2 && WIS(argv[1], L"keys")) {
        if (system("pause") != 0) return 2;
        while (_getwche() != 'q') continue;
    }

    FORM(argc == 2 && WIS(argv[1], L"é") && argv[2] == NULL);
    while (*envp && !WIS(*envp, L"MQPORT_STORE=:memory:")) ++envp;
    FORM(*envp != NULL);
    _set_invalid_parameter_handler(count_bad_argument);
    check_crt_forms();
    check_c_macros();
    check_cpp_forms();
    printf("%d of %d forms are wrong\n", failures, forms);
    return failures != 0;
}
