/* Files and the keyboard, in the empty folder that check.sh makes. Part of crt_forms.h. */
#pragma once

#include <conio.h>
#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <strsafe.h>
#include <sys/stat.h>

#include "form.h"

#define SAVE(path, bytes) save_bytes(path, bytes, sizeof(bytes) - 1)

static int save_bytes(const char* path, const char* bytes, unsigned size) {
    const int file = _open(path, _O_WRONLY | _O_CREAT | _O_TRUNC | _O_BINARY, _S_IREAD | _S_IWRITE);
    return _write(file, bytes, size) == (int)size && _filelength(file) == (long)size && _close(file) == 0;
}

static int reads_as(const char* mode, const char* text) {
    char bytes[32] = "";
    FILE* file = fopen("in\\a.txt", mode);
    return file && fread(bytes, 1, sizeof bytes - 1, file) > 0 && fclose(file) == 0 && IS(bytes, text);
}

static void check_streams(void) {
    FILE* file = stdin;
    FORM(_tfopen_s(&file, _T("in\\a.txt"), _T("rt")) == ENOENT && !file);
    FORM(SAVE("in\\a.txt", "a\r\nb\r") && reads_as("rt", "a\nb\r") && reads_as("rb", "a\r\nb\r"));
    FORM(SAVE("in/a.txt", "\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\0\xDE") && reads_as("r, ccs=UNICODE", "é\n😀"));
    FORM(fopen_s(&file, "in/a.txt", "a, ccs=UNICODE") == EILSEQ && fopen_s(&file, "x", "w,ccs=8") == EINVAL);
    file = _tfsopen(_T("in\\a.txt"), _T("wtc, ccs=UTF-8"), _SH_DENYNO);
    FORM(file && fputws(L"é", file) >= 0 && _setmode(_fileno(file), _O_U16TEXT) != -1 && fclose(file) == 0);
    FORM(reads_as("rb", "\xEF\xBB\xBFé") && reads_as("r,ccs=UTF-8", "é") && reads_as("r+,ccs=UTF-8", "é"));
    FORM(fopen_s(&file, "gone", "wD") == 0 && fclose(file) == 0 && _taccess_s(_T("gone"), 0) == ENOENT);
}

static void check_paths(void) {
    TCHAR here[_MAX_PATH], full[_MAX_PATH], drive[3], name[4];
    struct _stat status;
    struct _tfinddata_t found;
    intptr_t search = 0;
    FORM(_tstat(_T("in\\a.txt"), &status) == 0 && status.st_size == 5 && status.st_mode & _S_IFREG);
    FORM(status.st_mtime > 0 && SAVE("in\\B", "") && _taccess(_T("in\\B"), 6) == 0);
    FORM((search = _tfindfirst(_T("in\\*.TXT"), &found)) != -1 && TIS(found.name, "a.txt") &&
         found.size == 5);
    FORM(_tfindnext(search, &found) == -1 && errno == ENOENT && _findclose(search) == 0);
    FORM((search = _tfindfirst(_T("in\\b.*"), &found)) != -1 && TIS(found.name, "B") &&
         _findclose(search) == 0);
    FORM(_tfindfirst(_T("in\\c*"), &found) == -1 && _findclose(search) == -1);
    FORM(_tgetcwd(here, _MAX_PATH) && _tfullpath(full, _T("in\\.."), _MAX_PATH) && _tcscmp(here, full) == 0);
    FORM(!_tgetcwd(here, 1) && errno == ERANGE);
    _tsplitpath(_T("c:\\a.b/c.d.e"), drive, here, name, full);
    FORM(TIS(drive, "c:") && TIS(here, "\\a.b/") && TIS(name, "c.d") && TIS(full, ".e"));
    FORM(_tsplitpath_s(_T("c:long"), drive, 3, NULL, 0, name, 4, NULL, 0) == ERANGE && TIS(drive, ""));
    FORM(_tmakepath_s(full, 9, NULL, _T("in"), _T("a"), _T(".b")) == 0 && TIS(full, "in/a.b"));
    FORM(_trename(_T("in\\B"), _T("in\\c")) == 0 && _tremove(_T("in\\c")) == 0);
}

static void check_keyboard(void) {
    TCHAR t[8];
    int number = 0;
    FORM(SAVE("in/a.txt", "3 and more\nword\nline\r\néy\r\ntoo long a line\ncut short\nü"));
    FORM(freopen("in\\a.txt", "rb", stdin) && fflush(stdin) == 0 && scanf("%d", &number) == 1 && number == 3);
    _flushall();
    FORM(fflush(stdin) == 0 && scanf("%d", &number) == 0 && fflush(stdin) == 0);
    FORM(_getts_s(t, 8) && TIS(t, "line") && fflush(stdin) == 0);
    FORM(getwchar() == L'é' && ungetwc(L'ö', stdin) == L'ö' && _getwch() == L'ö');
    FORM(_kbhit() && _getch() == 'y' && _getch() == '\r');
    REFUSED(!_getts_s(t, 8) && TIS(t, ""));
    FORM(StringCchGets(t, 4) == STRSAFE_E_INSUFFICIENT_BUFFER && TIS(t, "cut"));
    FORM(system("PAUSE > nul") == 0 && !_getts_s(t, 8) && StringCchGets(t, 4) == STRSAFE_E_END_OF_FILE);
    FORM(_kbhit() && _getch() == EOF && !_kbhit() && _kbhit());
}

static void check_file_forms(void) {
    FORM(mkdir("in") == 0 && _tmkdir(_T(".\\in")) == -1 && errno == EEXIST);
    check_streams();
    check_paths();
    check_keyboard();
    FORM(_tunlink(_T("in\\a.txt")) == 0 && _trmdir(_T("in")) == 0);
}
