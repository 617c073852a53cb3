#include "output.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/passwords.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// {fmt} knows which characters take two columns, but shows that only by how it pads.
std::size_t columns_of(const std::string& text) {
    const std::size_t ample = 2 * text.size() + 1;
    return ample - (fmt::formatted_size("{:{}}", text, ample) - text.size());
}

}  // namespace

std::string json_line(const Json& object) {
    return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void print_json(const Json& object) { print(json_line(object)); }

Json text_or_null(std::u16string_view text) { return text.empty() ? Json() : Json(utf8_of(text)); }

Json json_array(const std::vector<std::u16string>& texts) {
    Json array = Json::array();
    for (const std::u16string& text : texts) array.push_back(utf8_of(text));
    return array;
}

bool is_whole_number(const Json& value) {
    return value.is_number() && std::trunc(value.get<double>()) == value.get<double>();
}

void print_table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    print_more_of_table(rows, widths);
}

void print_more_of_table(const std::vector<Row>& rows, std::vector<std::size_t>& widths) {
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], columns_of(printable(row[i])));
    }
    std::string table;
    for (const Row& row : rows) {
        std::size_t gap = 0;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string cell = printable(row[i]);
            if (!cell.empty()) table.append(std::exchange(gap, 0), ' ').append(cell);
            gap += widths[i] - columns_of(cell) + 2;
        }
        table += '\n';
    }
    print(table);
}

void complain(std::string_view sentence) {
    print_to_standard_error("mqport: " + printable(engine::without_passwords(sentence)) + '\n');
}

}  // namespace mqport::cli
