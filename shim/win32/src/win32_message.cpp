// FormatMessage.
#include <comdef.h>

#include "win32_sentences.hpp"
#include "win32_support.hpp"

namespace mqport {
// Defined in idl/, whose headers the shim cannot include.
MQPORT_API std::string hresult_name(HRESULT code);  // NOLINT(readability-redundant-declaration)
}  // namespace mqport

namespace mqport::win32 {
namespace {

/// MQ_ERROR_QUEUE_NOT_FOUND gives "Queue not found (MQ_ERROR_QUEUE_NOT_FOUND)".
std::string msmq_message(HRESULT code) {
    const std::string name = HRESULT_FACILITY(code) == FACILITY_MSMQ ? hresult_name(code) : "";
    if (name.empty()) return {};
    std::string words = name.substr(name.find('_', strlen("MQ_")) + 1);
    std::ranges::replace(words, '_', ' ');
    CharLowerA(words.data() + 1);
    return (name == "MQ_ERROR" ? "The call failed" : words) + " (" + name + ')';
}

std::string system_message(DWORD code) {
    const DWORD plain = HIWORD(code) == 0x8007 ? LOWORD(code) : code;
    const auto* const found = std::ranges::find(sentences, plain, &Sentence::code);
    if (found != std::end(sentences)) return found->text;
    const _com_error error{static_cast<HRESULT>(code)};
    const std::string words = error.ErrorMessage<char>();
    return words.starts_with("Unknown error") || words.starts_with("IDispatch error") ? "" : words;
}

std::string message_source(const Text& text, DWORD flags, const void* source, DWORD code) {
    const DWORD tables = flags & (FORMAT_MESSAGE_FROM_HMODULE | FORMAT_MESSAGE_FROM_SYSTEM);
    if (flags & FORMAT_MESSAGE_FROM_STRING) {
        check(source && tables == 0);
        return text.read(source);
    }
    check(tables != 0);
    std::string message;
    if ((flags & FORMAT_MESSAGE_FROM_HMODULE) && has_msmq_messages(source))
        message = msmq_message(static_cast<HRESULT>(code));
    if (message.empty() && (flags & FORMAT_MESSAGE_FROM_SYSTEM)) message = system_message(code);
    check(!message.empty(), ERROR_MR_MID_NOT_FOUND);
    return message + ".\r\n";
}

class Inserts {
public:
    Inserts(const Text& text, DWORD flags, va_list* arguments)
        : text_{text}, given_{arguments}, is_array_{(flags & FORMAT_MESSAGE_ARGUMENT_ARRAY) != 0} {
        if (given_ && !is_array_) va_copy(list_, *given_);
    }
    Inserts(const Inserts&) = delete;
    Inserts& operator=(const Inserts&) = delete;
    ~Inserts() {
        if (given_ && !is_array_) va_end(list_);
    }

    /// `format` is printf's, less its percent sign. Each star takes an argument before the value.
    std::string print(std::size_t number, std::string format) {
        check(!format.empty() && strchr("sScCdiuoxXp", format.back()) &&
              format.find_first_not_of("-+ #.*0123456789hlwI") == format.size() - 1);
        for (std::size_t star; (star = format.find('*')) != format.npos;)
            format.replace(star, 1, std::to_string(static_cast<int>(argument(number++))));
        // The other width's letter is the capital.
        if (text_.is_wide() && strchr("sScC", format.back())) format.back() ^= 'a' ^ 'A';
        format.insert(0, "%");
        const DWORD_PTR value = argument(number);
        const int length = mqport_snprintf(nullptr, 0, format.c_str(), value);
        check(length >= 0);
        std::string printed(length, '\0');
        mqport_snprintf(printed.data(), printed.size() + 1, format.c_str(), value);
        return printed;
    }

private:
    DWORD_PTR argument(std::size_t number) {
        if (!given_) fail(ERROR_INVALID_PARAMETER);
        if (is_array_) return reinterpret_cast<const DWORD_PTR*>(given_)[number - 1];
        while (read_.size() < number) read_.push_back(va_arg(list_, DWORD_PTR));
        return read_[number - 1];
    }

    Text text_;
    va_list* given_;
    bool is_array_;
    va_list list_;
    std::vector<DWORD_PTR> read_;
};

std::string with_inserts(std::string_view source, DWORD flags, Inserts& inserts) {
    const bool keeps_inserts = (flags & FORMAT_MESSAGE_IGNORE_INSERTS) != 0;
    const auto accept = [&](std::string_view word) {
        const bool found = source.starts_with(word);
        if (found) source.remove_prefix(word.size());
        return found;
    };
    const auto next = [&] {
        check(!source.empty());
        const char letter = source.front();
        source.remove_prefix(1);
        return letter;
    };
    const auto at_digit = [&] { return !source.empty() && source.front() >= '0' && source.front() <= '9'; };
    std::string text;
    while (!source.empty() && !accept("%0")) {
        if (accept("\r\n") || accept("\n") || accept("\r")) {
            text += flags & FORMAT_MESSAGE_MAX_WIDTH_MASK ? " " : "\r\n";
        } else if (accept("%n")) {
            text += "\r\n";
        } else if (accept("%r")) {
            text += '\r';
        } else if (accept("%t")) {
            text += '\t';
        } else if (!accept("%")) {
            text += next();
        } else if (keeps_inserts) {
            text += '%';
            if (accept("%")) text += '%';
        } else if (at_digit()) {
            std::size_t number = next() - '0';
            if (at_digit()) number = number * 10 + (next() - '0');
            std::string format = accept("!") ? "" : "s";
            if (format.empty()) {
                while (!accept("!")) format += next();
            }
            text += inserts.print(number, format);
        } else {
            text.push_back(next());
        }
    }
    return text;
}

/// Breaks lines at spaces, so that they have at most `width` characters.
std::string wrapped(std::string_view text, std::size_t width) {
    std::string result;
    std::size_t column = 0;
    std::size_t last_space = result.npos;
    for (const char letter : text) {
        if (letter == ' ') last_space = result.size();
        result += letter;
        if (letter == '\r' || letter == '\n') {
            column = 0;
            last_space = result.npos;
        } else if (!mqport_continues(sizeof(letter), letter) && ++column > width &&
                   last_space != result.npos) {
            result.replace(last_space, 1, "\r\n");
            column = widened(std::string_view{result}.substr(last_space + 2)).size();
            last_space = result.npos;
        }
    }
    return result;
}

}  // namespace
}  // namespace mqport::win32

DWORD mqport_format_message(size_t width, DWORD flags, LPCVOID source, DWORD code, LPVOID buffer, DWORD size,
                            va_list* arguments) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        if (!buffer) fail(ERROR_INVALID_PARAMETER);
        const Text text{width};
        const bool allocates = (flags & FORMAT_MESSAGE_ALLOCATE_BUFFER) != 0;
        if (allocates) memset(buffer, 0, sizeof(void*));
        Inserts inserts{text, flags, arguments};
        std::string message = with_inserts(message_source(text, flags, source, code), flags, inserts);
        const DWORD columns = flags & FORMAT_MESSAGE_MAX_WIDTH_MASK;
        if (columns != 0 && columns != FORMAT_MESSAGE_MAX_WIDTH_MASK) message = wrapped(message, columns);
        const DWORD length = text.length(message);
        if (allocates) {
            void* const block = text.allocate(message, size);
            memcpy(buffer, &block, sizeof block);
        } else {
            check(text.fit(message, buffer, size) == length, ERROR_INSUFFICIENT_BUFFER);
        }
        return length;
    });
}
