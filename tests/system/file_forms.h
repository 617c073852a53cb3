#pragma once

#include "support.h"

#define OPEN(name, rights, sharing, how) CreateFile(T(name), rights, sharing, NULL, how, 0, NULL)
#define SAVE(bytes) save_profile(bytes, sizeof(bytes) - 1)
#define HOLDS(bytes) profile_holds(bytes, sizeof(bytes) - 1)
#define INI T(".\\RELAY.ini")

static BOOL save_profile(const char* bytes, DWORD size) {
    HANDLE file = OPEN("relay.ini", GENERIC_WRITE, 0, CREATE_ALWAYS);
    return WriteFile(file, bytes, size, &size, NULL) && CloseHandle(file);
}

static BOOL profile_holds(const char* bytes, DWORD size) {
    char found[256];
    DWORD count = 0;
    HANDLE file = OPEN("relay.ini", GENERIC_READ, 0, OPEN_EXISTING);
    return ReadFile(file, found, 256, &count, NULL) && CloseHandle(file) && count == size &&
           !memcmp(found, bytes, size);
}

static BOOL reads_clean(void) {
    TCHAR text[8];
    return GetPrivateProfileString(T("a"), T("K"), NULL, text, 8, INI) && SAME(text, "é");
}

static void check_profiles(void) {
    TCHAR text[32];
    FORM(SAVE("[A]\nk=é") && reads_clean());
    FORM(SAVE("\xEF\xBB\xBF[A]\r\n\r\n\tk = 'é' \r\nk=2\r\n") && reads_clean());
    FORM(SAVE(";k=1\r [ A ] ; note\rk=é\r") && reads_clean());
    FORM(SAVE("\xFE\xFF\0[\0A\0]\0\n\0k\0=\0\xE9") && reads_clean());
    FORM(SAVE("\xFF\xFE[\0A\0]\0\n\0k\0=\0\xE9\0") && reads_clean());
    FORM(WritePrivateProfileString(T("a"), T("K"), T("x"), INI) &&
         HOLDS("\xFF\xFE[\0A\0]\0\n\0k\0=\0x\0\n\0"));

    FORM(SAVE("; top\r\n[A]\r\nk=12x\r\n\r\n[B]\r\nn=-3"));
    FORM(GetPrivateProfileInt(T("A"), T("k"), 1, INI) == 12 &&
         (int)GetPrivateProfileInt(T("B"), T("n"), 1, INI) == -3);
    FAILS(GetPrivateProfileInt(T("A"), T("n"), 1, INI) == 1, ERROR_FILE_NOT_FOUND);
    FORM(WritePrivateProfileString(T("a"), T("m"), T("2"), INI) &&
         WritePrivateProfileString(T("C"), T("p"), T(""), INI));
    FAILS(!WritePrivateProfileString(T("a"), T("m"), T("2\n[B]"), INI), ERROR_INVALID_PARAMETER);
    FORM(HOLDS("; top\r\n[A]\r\nk=12x\r\nm=2\r\n\r\n[B]\r\nn=-3\r\n[C]\r\np=\r\n"));
    FORM(GetPrivateProfileSectionNames(text, 32, INI) == 6 && SAME_LIST(text, "A\0B\0C\0"));
    FORM(GetPrivateProfileString(T("A"), NULL, NULL, text, 32, INI) == 4 && SAME_LIST(text, "k\0m\0"));
    FORM(GetPrivateProfileSection(T("A"), text, 9, INI) == 7 && SAME_LIST(text, "k=12x\0m\0"));
    FORM(WritePrivateProfileString(T("b"), NULL, NULL, INI) &&
         WritePrivateProfileString(T("a"), T("K"), NULL, INI));
    FORM(WritePrivateProfileSection(T("C"), T("x=1\0y=2\0"), INI) &&
         HOLDS("; top\r\n[A]\r\nm=2\r\n\r\n[C]\r\nx=1\r\ny=2\r\n"));
    FORM(DeleteFile(INI));
    FAILS(GetPrivateProfileString(T("A"), T("m"), T("no  "), text, 32, INI) == 2, ERROR_FILE_NOT_FOUND);
}

static void check_files(void) {
    HANDLE file;
    DWORD count = 0;
    char bytes[8];
    TCHAR path[1024];
    LPTSTR name = NULL;
    WIN32_FIND_DATA found;
    FAILS(OPEN("Out\\b.txt", GENERIC_WRITE, 0, CREATE_NEW) == INVALID_HANDLE_VALUE, ERROR_PATH_NOT_FOUND);
    FORM(CreateDirectory(T("Out"), NULL));
    FAILS(!CreateDirectory(T("OUT"), NULL), ERROR_ALREADY_EXISTS);
    FAILS(OPEN("out\\b.txt", GENERIC_READ, 0, OPEN_EXISTING) == INVALID_HANDLE_VALUE, ERROR_FILE_NOT_FOUND);
    file = OPEN("out\\b.txt", GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW);
    FORM(WriteFile(file, "abcdef", 6, &count, NULL) && count == 6);
    FAILS(OPEN("out\\B.TXT", GENERIC_WRITE, 0, CREATE_ALWAYS) == INVALID_HANDLE_VALUE,
          ERROR_SHARING_VIOLATION);
    FORM(SetFilePointer(file, -2, NULL, FILE_END) == 4 && SetEndOfFile(file) && GetFileSize(file, NULL) == 4);
    FAILS(SetFilePointer(file, -5, NULL, FILE_CURRENT) == INVALID_SET_FILE_POINTER, ERROR_NEGATIVE_SEEK);
    FORM(ReadFile(file, bytes, 8, &count, NULL) && count == 0 && CloseHandle(file));
    FAILS(OPEN("out/b.txt", GENERIC_WRITE, 0, CREATE_NEW) == INVALID_HANDLE_VALUE, ERROR_FILE_EXISTS);
    FAILS(file = OPEN("out/b.txt", FILE_APPEND_DATA, FILE_SHARE_READ, OPEN_ALWAYS), ERROR_ALREADY_EXISTS);
    FAILS(!ReadFile(file, bytes, 8, &count, NULL), ERROR_ACCESS_DENIED);
    FORM(WriteFile(file, "z", 1, &count, NULL) && CloseHandle(file) &&
         CopyFile(T("out/b.txt"), T("out/C"), TRUE));
    FAILS(!CopyFile(T("out/b.txt"), T("out/c"), TRUE), ERROR_FILE_EXISTS);
    FAILS(!MoveFile(T("out/b.txt"), T("out/c")), ERROR_ALREADY_EXISTS);

    file = FindFirstFile(T("OUT\\*.*"), &found);
    FORM(SAME(found.cFileName, ".") && FindNextFile(file, &found) &&
         found.dwFileAttributes == FILE_ATTRIBUTE_DIRECTORY);
    FORM(FindNextFile(file, &found) && SAME(found.cFileName, "b.txt") && found.nFileSizeLow == 5);
    FORM(FindNextFile(file, &found) && SAME(found.cFileName, "C"));
    FAILS(!FindNextFile(file, &found), ERROR_NO_MORE_FILES);
    FORM(FindClose(file) && FindClose(FindFirstFile(T("out\\?.T*"), &found)) &&
         SAME(found.cFileName, "b.txt"));
    FAILS(FindFirstFile(T("out\\*.xml"), &found) == INVALID_HANDLE_VALUE, ERROR_FILE_NOT_FOUND);
    FORM(GetFullPathName(T("out\\..\\x"), 1024, path, &name) == GetCurrentDirectory(0, NULL) + 1 &&
         SAME(name, "x"));
    FAILS(!RemoveDirectory(T("out")), ERROR_DIR_NOT_EMPTY);
    FORM(MoveFileEx(T("out/b.txt"), T("out/c"), MOVEFILE_REPLACE_EXISTING) && DeleteFile(T("out/c")) &&
         RemoveDirectory(T("out")));
}

static void check_file_forms(void) {
    check_profiles();
    check_files();
}
