// The habits of Visual C++ that neither a flag nor a header can mend. Each rewrite keeps every line's number.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "source.hpp"
#include "text.hpp"

namespace mqport::compiler {

/// The tokens of every definition seen so far, by the macro's name.
using Macros = std::map<std::string, Words, std::less<>>;

/// `long` becomes `int`, with its literals and limits.
void narrow_long(Source& source);
/// `1i64` becomes `1LL`.
void rewrite_sized_suffixes(Source& source);
/// `void main` returns 0, and so does a `wmain` that reaches its end.
void rewrite_entry_points(Source& source);
void drop_throw_specifications(Source& source);
/// `__in` and `__out` cannot be macros in C++, since libstdc++ gives its parameters those names.
void drop_annotations(Source& source);
/// Makes `__try` an error that the compiler reports, since it may be in a branch that is not compiled.
void refuse_structured_exceptions(Source& source);
/// `T x = value;` becomes `T x; x = value;` where a goto passes it.
void split_jumped_initialisations(Source& source, const Macros& macros);
/// True if the file then needs mqport/wide_path.hpp.
bool give_streams_wide_paths(Source& source);
/// True if the file then needs mqport/exception_text.hpp.
bool give_exceptions_text(Source& source);

}  // namespace mqport::compiler
