#include "host/text_stream.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

class TextStream final : public TableObject<TextStream> {
public:
    TextStream(std::shared_ptr<TextReader> reader, TextWriter writer)
        : TableObject{{.name = "TextStream", .left_out = "Column"}},
          reader_{std::move(reader)},
          writer_{std::move(writer)} {}

    static Members members() {
        using Self = TextStream&;
        static constexpr Member<TextStream> table[] = {
            {"AtEndOfStream", "", [](Self s, Args) { return s.reader().at_end(); }},
            {"AtEndOfLine", "", [](Self s, Args) { return s.reader().at_line_end(); }},
            {"Line", "", [](Self s, Args) { return s.reader().line(); }},
            {"Read", "Characters", [](Self s, Args a) { return s.reader().read(a.within(0, 0)); }},
            {"ReadLine", "", [](Self s, Args) { return s.reader().read_line(); }},
            {"ReadAll", "", [](Self s, Args) { return s.reader().read_all(); }},
            {"Skip", "Characters", [](Self s, Args a) { s.reader().read(a.within(0, 0)); }},
            {"SkipLine", "", [](Self s, Args) { s.reader().read_line(); }},
            {"Write", "Text", [](Self s, Args a) { s.write(a.text(0).view()); }},
            {"WriteLine", "Text?",
             [](Self s, Args a) { s.write(std::wstring{a.has(0) ? a.text(0).view() : L""} + L'\n'); }},
            {"WriteBlankLines", "Lines",
             [](Self s, Args a) { s.write(std::wstring(a.within(0, 0, most_string_characters), L'\n')); }},
            {"Close", "",
             [](Self s, Args) {
                 s.reader_ = nullptr;
                 s.writer_ = nullptr;
             }},
        };
        return table;
    }

private:
    TextReader& reader() {
        if (!reader_) fail(Fault::file_mode, "the stream is not open for reading.");
        return *reader_;
    }
    void write(std::wstring_view text) {
        if (!writer_) fail(Fault::file_mode, "the stream is not open for writing.");
        writer_(text);
    }

    std::shared_ptr<TextReader> reader_;
    TextWriter writer_;
};

}  // namespace

bool TextReader::holds(std::size_t count) {
    while (text_.size() - next_ < count && !is_exhausted_) {
        text_.erase(0, std::exchange(next_, 0));
        require_string_space(text_.size());
        if (problem_) {
            Error error = *problem_;
            error.description +=
                fmt::format(" It is on line {} of {}.", line_ + std::ranges::count(text_, L'\n'), name_);
            throw error;
        }
        const std::string bytes = source_();
        try {
            decoder_.decode(bytes, bytes.empty(), text_);
            is_exhausted_ = bytes.empty();
        } catch (const Error& error) {
            problem_ = error;
        }
    }
    return text_.size() - next_ >= count;
}

std::wstring TextReader::read(std::size_t count) {
    if (at_end()) fail(Fault::end_of_file, fmt::format("{} has no more. Test AtEndOfStream first.", name_));
    holds(count);
    std::wstring taken = text_.substr(next_, count);
    next_ += taken.size();
    line_ += static_cast<LONG>(std::ranges::count(taken, L'\n'));
    return taken;
}

std::wstring TextReader::read_line() {
    std::size_t length = 0;
    while (holds(length + 1) && text_[next_ + length] != L'\n') ++length;
    std::wstring taken = read(length + 1);
    if (taken.ends_with(L'\n')) taken.pop_back();
    if (taken.ends_with(L'\r')) taken.pop_back();
    return taken;
}

Value make_text_stream(std::shared_ptr<TextReader> reader, TextWriter writer) {
    return make_object<TextStream>(std::move(reader), std::move(writer));
}

}  // namespace mqport::script
