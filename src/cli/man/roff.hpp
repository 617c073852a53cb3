// A page of section 1, in the man(7) macros. Whatever text it is given stays text.
#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../text.hpp"

namespace mqport::cli {

class ManPage {
public:
    /// Writes the title and the section NAME.
    ManPage(std::string_view name, std::string_view summary, std::string_view date) {
        roff_ = ".TH \"" + escaped(upper_case(name)) + "\" 1 " + std::string{date} +
                " \"mqport " MQPORT_VERSION "\" \"mqport manual\"\n";
        // Names of options and queues must not be hyphenated.
        roff_ += ".nh\n.ad l\n";
        section("NAME");
        roff_ += filled(std::string{name} + " - " + std::string{summary});
    }

    void section(std::string_view title) {
        roff_ += ".SH " + escaped(title) + '\n';
        starts_section_ = true;
    }
    void paragraph(std::string_view text) {
        begin_paragraph();
        roff_ += filled(text);
    }
    void synopsis(std::string_view command, std::string_view arguments) {
        begin_paragraph();
        roff_ += term(command, arguments) + '\n';
    }
    /// An entry of a list. `literal` is typed as it stands, and `placeholder` is not. Either may be empty.
    void item(std::string_view literal, std::string_view placeholder, std::string_view text) {
        roff_ += ".TP\n" + term(literal, placeholder) + '\n' + filled(text);
        starts_section_ = false;
    }
    void example(std::string_view lines) {
        begin_paragraph();
        roff_ += ".EX\n" + escaped(lines) + "\n.EE\n";
    }
    void references(const std::vector<std::string>& pages) {
        begin_paragraph();
        for (const std::string& page : pages)
            roff_ += ".BR " + escaped(page) + (&page == &pages.back() ? " (1)\n" : " (1),\n");
    }

    [[nodiscard]] const std::string& roff() const { return roff_; }

private:
    void begin_paragraph() {
        if (!starts_section_) roff_ += ".PP\n";
        starts_section_ = false;
    }

    static std::string term(std::string_view literal, std::string_view placeholder) {
        std::string text = literal.empty() ? "" : "\\fB" + escaped(literal) + "\\fR";
        if (!literal.empty() && !placeholder.empty()) text += ' ';
        return placeholder.empty() ? text : text + "\\fI" + escaped(placeholder) + "\\fR";
    }

    /// Running text, in lines that are no longer than mandoc's lint allows.
    static std::string filled(std::string_view text) {
        constexpr std::size_t longest_line = 78;
        std::string roff;
        std::string line;
        std::istringstream words{std::string{text}};
        for (std::string word; words >> word;) {
            if (!line.empty() && escaped(line).size() + 1 + escaped(word).size() > longest_line)
                roff += escaped(std::exchange(line, {})) + '\n';
            line += line.empty() ? word : ' ' + word;
        }
        return roff + escaped(line) + '\n';
    }

    /// groff_char(7): left as they are, these would be commands, or be set as a typographer's marks.
    static std::string escaped(std::string_view text) {
        std::string roff;
        for (const char letter : text) {
            switch (letter) {
                case '\\': roff += "\\e"; break;
                case '-': roff += "\\-"; break;
                case '\'': roff += "\\(aq"; break;
                case '"': roff += "\\(dq"; break;
                case '`': roff += "\\(ga"; break;
                case '^': roff += "\\(ha"; break;
                case '~': roff += "\\(ti"; break;
                case '.': roff += roff.empty() || roff.back() == '\n' ? "\\&." : "."; break;
                default: roff += letter;
            }
        }
        return roff;
    }

    std::string roff_;
    bool starts_section_ = false;
};

}  // namespace mqport::cli
