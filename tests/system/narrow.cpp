#include "file_forms.h"
#include "system_forms.h"

// After windows.h, whose min and max must not break them.
#include <algorithm>
#include <limits>

void check_cpp_forms() {
    check_system_forms();
    check_file_forms();
    char text[4] = "aé";
    FORM(CharNextA(text + 1) == text + 3 && CharPrevA(text, text + 3) == text + 1);
    FORM(min(DWORD{7}, 5) == 5 && max(2.5, 1) == 2.5);
    FORM(SetErrorMode(0) & SEM_NOGPFAULTERRORBOX);
    char first[MAX_PATH], second[MAX_PATH];
    FORM(GetTempFileName(".", "queue", 0x1002A, first) == 0x2A && strcmp(first, "./que2A.tmp") == 0 &&
         !DeleteFile(first));
    FORM(GetTempFileName(".\\", "q", 0, first) && GetTempFileName(".", "q", 0, second) && DeleteFile(first) &&
         DeleteFile(second));
    FAILS(!GetTempFileName("missing", "q", 0, first), ERROR_DIRECTORY);
    using namespace std;
    FORM(min(1, 2) == 1 && std::max(1, 2) == 2 && numeric_limits<BYTE>::max() == MAXBYTE);
}
