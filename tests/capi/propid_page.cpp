// propid_page check|write HEADER PAGE: makes the tables of docs/propids.md from those of src/capi.
// A table follows its line <!-- generated: NAME -->. The rest of the page is written by hand.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <mqport/hresult.hpp>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "files.hpp"
#include "management_properties.hpp"
#include "message_properties.hpp"
#include "queue_properties.hpp"

namespace {

using namespace mqport::capi;
using mqport::compiler::read_file;

/// Without MQ_ERROR_, as the manual writes it.
std::string error_name(HRESULT code) {
    return '`' + mqport::hresult_name(code).substr(std::string_view{"MQ_ERROR_"}.size()) + '`';
}

std::string refusal(HRESULT code = MQ_ERROR_UNSUPPORTED_OPERATION) { return "refused: " + error_name(code); }

/// MQCreateQueue takes more properties than can be changed later, so it is asked. It complains of a value's
/// type only if it reads the value.
bool is_taken_at_creation(PROPID id) {
    PROPVARIANT value{};
    value.vt = VT_ERROR;
    MQQUEUEPROPS set{1, &id, &value, nullptr};
    return MQCreateQueue(nullptr, &set, nullptr, nullptr) == MQ_ERROR_ILLEGAL_PROPERTY_VT;
}

// The cells that follow a property's name, number and type.

std::string cells_of(const MessageProperty& row) {
    const char* sending = row.id == PROPID_M_MSGID ? "gives" : "ignores";
    if (row.put != nullptr) sending = "takes";
    const std::string buffer =
        row.too_small == MQ_OK ? "" : fmt::format("`{}`; {}", row.length.name, error_name(row.too_small));
    return fmt::format("{} | {} | {}", sending, row.get != nullptr ? "gives" : "ignores", buffer);
}

std::string cells_of(const QueueProperty& row) {
    return fmt::format("{} | {} | {} | {}", is_taken_at_creation(row.id) ? "takes" : "ignores",
                       row.put != nullptr ? "takes" : "read-only", row.get != nullptr ? "gives" : refusal(),
                       row.key ? "yes" : "no");
}

std::string cells_of(const ComputerProperty& row) {
    if (row.get == nullptr) return refusal();
    const HRESULT result = boundary([&] { row.get(*this_computer()); });
    return result == MQ_OK ? "gives" : refusal(result);
}

std::string cells_of(const ActiveQueueProperty& row) { return row.get != nullptr ? "gives" : refusal(); }

class Tables {
public:
    explicit Tables(const std::string& header) {
        add("messages", message_properties(),
            "A send | A read | Its length; the error if its buffer is short");
        add("queues", queue_properties(), "Create | Set | Get and locate | Compare and sort");
        add("machines", machine_properties(), "`MQGetMachineProperties`");
        add("private computers", private_computer_properties(), "`MQGetPrivateComputerInformation`");
        add("managed computers", managed_computer_properties(), "`MQMgmtGetInfo`");
        add("managed queues", managed_queue_properties(), "`MQMgmtGetInfo`");
        add_other_names(header);
    }

    /// `page` with every table replaced.
    [[nodiscard]] std::string put_into(std::string page) const {
        for (const auto& [name, table] : tables_) {
            const std::string marker = "<!-- generated: " + name + " -->\n";
            const std::size_t found = page.find(marker);
            if (found == std::string::npos) throw std::runtime_error{"The page lacks the line " + marker};
            const std::size_t first = found + marker.size();
            // The old table is a blank line and then the lines that start with a bar.
            std::size_t end = first;
            while (page.compare(end, 2, "\n|") == 0) end = std::min(page.find('\n', end + 1), page.size());
            page.replace(first, end == first ? 0 : end + 1 - first, "\n" + table);
        }
        return page;
    }

private:
    template <class Row>
    void add(const char* name, std::span<const Row> rows, std::string_view headings) {
        std::map<PROPID, const Row*> by_number;
        for (const Row& row : rows) by_number.emplace(row.id, &row);

        std::string& table = tables_[name];
        table = fmt::format("| Property | Number | Type | {} |\n|---|--:|---|---|", headings);
        for (auto more = std::ranges::count(headings, '|'); more > 0; --more) table += "---|";
        table += '\n';
        for (const auto& [id, row] : by_number) {
            std::string type = type_name(row->type);
            if (const std::size_t bar = type.find('|'); bar != std::string::npos) type.insert(bar, "\\");
            table += fmt::format("| `{}` | {} | `{}` | {} |\n", row->name, id, type, cells_of(*row));
            listed_.emplace(row->name);
        }
    }

    /// Whatever else the header defines must be a synonym or the base of a range.
    void add_other_names(const std::string& header) {
        std::string& table = tables_["other names"];
        table = "| Name | Stands for |\n|---|---|\n";
        std::istringstream words{header};
        for (std::string word, name, value; words >> word;) {
            if (word != "#define" || !(words >> name >> value) || listed_.contains(name)) continue;
            if (!listed_.contains(value) && !name.ends_with("_BASE"))
                throw std::runtime_error{name + " is in the header, but in no table of src/capi."};
            table += fmt::format("| `{}` | `{}` |\n", name, value);
        }
    }

    std::map<std::string, std::string> tables_;
    std::set<std::string> listed_;
};

void run(const std::vector<std::string>& arguments) {
    if (arguments.size() != 3) throw std::runtime_error{"Usage: propid_page check|write HEADER PAGE"};
    const std::string& path = arguments[2];
    const std::string old_page = read_file(path);
    const std::string page = Tables{read_file(arguments[1])}.put_into(old_page);
    if (page == old_page) return;
    if (arguments[0] != "write") {
        throw std::runtime_error{path + " is stale. Rewrite it with: cmake --build " MQPORT_BUILD_FOLDER
                                        " --target update_propid_page"};
    }
    mqport::compiler::write_file(path, page);
}

}  // namespace

int main(int count, char** arguments) {
    // The calls above must not touch the user's store.
    setenv("MQPORT_STORE", ":memory:", 1);
    try {
        run({arguments + 1, arguments + count});
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
