/* Part of crt.h: wmain. */
#pragma once

#include <mqport/abi.h>

MQPORT_BEGIN_C
/* Calls `entry` with the arguments and the environment as wide text. Like main, it may take fewer. */
MQPORT_API int mqport_run_wmain(void (*entry)(void), int argc, char** argv);
MQPORT_END_C

/* Follows the `int` of wmain's definition. Only main may end without a return, so that becomes an error. */
/* clang-format off */
#define wmain(...)                                                                                        \
    mqport_wmain(__VA_ARGS__);                                                                            \
    int main(int argc, char** argv) { return mqport_run_wmain((void (*)(void))mqport_wmain, argc, argv); } \
    _Pragma("GCC diagnostic error \"-Wreturn-type\"")                                                     \
    int mqport_wmain(__VA_ARGS__)
/* clang-format on */
