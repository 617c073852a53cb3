// Visual C++'s std::exception takes a text. mqport-c++ puts this in its place where one is given.
#pragma once

#include <exception>
#include <stdexcept>

namespace mqport::crt {

class ExceptionWithText : public std::exception {
public:
    ExceptionWithText(const char* text = "Unknown exception", int /*is_static*/ = 0)
        : text_{text ? text : ""} {}
    ExceptionWithText(const std::exception& other) : text_{other.what()} {}
    const char* what() const noexcept override { return text_.what(); }

private:
    std::runtime_error text_;  ///< Copying it cannot throw.
};

}  // namespace mqport::crt
