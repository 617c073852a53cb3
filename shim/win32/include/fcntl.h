/* The system's fcntl.h, and Microsoft's names for its flags. */
#pragma once
#pragma GCC system_header
#include_next <fcntl.h>

#ifdef MQPORT_WIN32
#define _O_RDONLY O_RDONLY
#define _O_WRONLY O_WRONLY
#define _O_RDWR O_RDWR
#define _O_APPEND O_APPEND
#define _O_CREAT O_CREAT
#define _O_TRUNC O_TRUNC
#define _O_EXCL O_EXCL
#define _O_NOINHERIT __O_CLOEXEC

/* A descriptor passes bytes as they are, and wide text is written as UTF-8. */
#define _O_BINARY 0
#define _O_TEXT 0
#define _O_WTEXT 0
#define _O_U8TEXT 0
#define _O_U16TEXT 0
#define _O_RANDOM 0
#define _O_SEQUENTIAL 0
#ifndef O_BINARY
#define O_BINARY 0
#endif
#ifndef O_TEXT
#define O_TEXT 0
#endif
#endif
