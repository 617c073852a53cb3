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
    using namespace std;
    FORM(min(1, 2) == 1 && std::max(1, 2) == 2 && numeric_limits<BYTE>::max() == MAXBYTE);
}
