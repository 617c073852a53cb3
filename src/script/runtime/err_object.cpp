#include "host/host.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

class ErrObject final : public TableObject<ErrObject> {
public:
    explicit ErrObject(Error& error) : TableObject{{"ErrObject", true}}, error_{error} {}

    static Members members() {
        using Self = ErrObject&;
        static constexpr Member<ErrObject> table[] = {
            {"Number", "", [](Self e, Args) { return e.error_.number(); },
             [](Self e, Args, const Value& number) { e.set_number(to_long(number)); }},
            {"Description", "", [](Self e, Args) { return e.error_.description; },
             [](Self e, Args, const Value& text) { e.error_.description = to_utf8(to_text(text).view()); }},
            {"Source", "", [](Self e, Args) { return e.error_.source; },
             [](Self e, Args, const Value& text) { e.error_.source = to_utf8(to_text(text).view()); }},
            // No error here has a help file.
            {"HelpFile", "", [](Self, Args) { return std::string{}; }},
            {"HelpContext", "", [](Self, Args) { return LONG{0}; }},
            {"Clear", "", [](Self e, Args) { e.error_ = {}; }},
            {"Raise", "Number Source? Description? HelpFile? HelpContext?",
             [](Self e, Args a) { e.raise(a); }},
        };
        return table;
    }

private:
    void set_number(LONG number) {
        error_.code = error_code(number);
        error_.given_number = number;
    }

    [[noreturn]] void raise(Args arguments) const {
        const LONG number = arguments.whole(0);
        if (number == 0 || number > 0xFFFF) arguments.refuse(0, "1 to 65535, or a negative HRESULT");
        // Raising the number that Err holds passes that error on, words and all.
        Error raised = number == error_.number() ? Error{error_.code, error_.description, error_.source}
                                                 : Error{error_code(number), error_words(error_code(number)),
                                                         "VBScript runtime error"};
        raised.given_number = number;
        if (arguments.has(1)) raised.source = arguments.utf8(1);
        if (arguments.has(2)) raised.description = arguments.utf8(2);
        throw raised;
    }

    Error& error_;
};

}  // namespace

Value make_err(Host& host) { return make_object<ErrObject>(host.error); }

}  // namespace mqport::script
