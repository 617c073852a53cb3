# cmake -DFILES=... -DOUTPUT=... -P embed_page.cmake: writes the definition of page_file.

set(cases "")
foreach(path IN LISTS FILES)
    cmake_path(GET path FILENAME name)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND cases "    if (name == \"${name}\") return \"${bytes}\"sv;\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"${CMAKE_CURRENT_LIST_DIR}/page_files.hpp\"

// NOLINTBEGIN
std::optional<std::string_view> mqport::console::page_file([[maybe_unused]] std::string_view name) {
    using namespace std::string_view_literals;
${cases}    return std::nullopt;
}
// NOLINTEND
")
