#include "encoding.hpp"

#include <iconv.h>

#include <cstdint>
#include <stdexcept>

#include "text.hpp"

namespace mqport::compiler {

Decoded decode(std::string_view bytes, std::string charset) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) charset = "UTF-16";
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        charset = "UTF-8";
        bytes.remove_prefix(3);
    }

    iconv_t converter = iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::runtime_error{"-finput-charset=" + charset + " is not a code page that `iconv -l` lists"};
    }
    std::string text(bytes.size() * 4, '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    // Some code pages hold a letter back for its accent.
    iconv(converter, nullptr, nullptr, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);

    Decoded result;
    if (text != bytes) result.adapted = "read as " + charset;
    if (const auto zero = text.find('\0'); in_left != 0 || zero != std::string::npos) {
        text.resize(std::min(zero, text.size()));
        result.fault = "this file is not " + charset +
                       " text. Name its code page, as in -finput-charset=windows-1252, or save it with a "
                       "byte-order mark";
    }
    if (const auto end = text.find('\x1A', text.find_last_not_of("\x1A\r\n\t ") + 1);
        end != std::string::npos) {
        text.resize(end);
        result.adapted += result.adapted.empty() ? "dropped Ctrl+Z" : ", and dropped Ctrl+Z";
    }
    result.text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
    return result;
}

}  // namespace mqport::compiler
