// Reading and writing text, for the standard streams and for files.
#pragma once

#include "runtime/error.hpp"
#include "runtime/value.hpp"
#include "script/run.hpp"

namespace mqport::script {

class TextReader {
public:
    /// `name` is for errors.
    TextReader(std::string name, ByteSource source, Decoder decoder)
        : name_{std::move(name)}, source_{std::move(source)}, decoder_{std::move(decoder)} {}

    bool at_end() { return !holds(1); }
    bool at_line_end() { return at_end() || text_[next_] == L'\r' || text_[next_] == L'\n'; }
    [[nodiscard]] LONG line() const noexcept { return line_; }

    // These raise an error at the end.
    std::wstring read(std::size_t count);
    std::wstring read_all() { return may_be_empty && at_end() ? L"" : read(SIZE_MAX); }
    /// Without its LF or CRLF.
    std::wstring read_line();

    /// Whether read_all gives "" at the end, as it should for a program that printed nothing.
    bool may_be_empty = false;

private:
    /// Reads on until `count` characters wait, and returns whether they do.
    bool holds(std::size_t count);

    std::string name_;
    ByteSource source_;
    Decoder decoder_;
    std::wstring text_;
    std::size_t next_ = 0;
    LONG line_ = 1;
    bool is_exhausted_ = false;
    /// What is wrong with the bytes after text_.
    std::optional<Error> problem_;
};

using TextWriter = std::function<void(std::wstring_view)>;

/// A TextStream that reads, or one that writes. Close lets go of either.
Value make_text_stream(std::shared_ptr<TextReader> reader, TextWriter writer = {});

}  // namespace mqport::script
