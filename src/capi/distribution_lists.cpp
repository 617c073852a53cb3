#include <mqport/distribution_list.h>

#include "arguments.hpp"
#include "engine/catalog.hpp"
#include "engine/names.hpp"

using namespace mqport;
using namespace mqport::capi;

HRESULT MQPortCreateDistributionList(LPCWSTR members, LPWSTR format_name,
                                     LPDWORD format_name_length) noexcept {
    return boundary([&] {
        const NameBuffer name{format_name, format_name_length};
        // A list has no other name, so one whose name was not delivered would be lost.
        name.require_room(MQPORT_DL_FORMAT_NAME_LEN);
        std::vector<engine::Text> names;
        for (engine::FormatName& member : engine::parse_format_names(required_text(members, "the members")))
            names.push_back(std::move(member.text));
        name.write(engine::create_distribution_list(*this_computer(), names));
    });
}

HRESULT MQPortDeleteDistributionList(LPCWSTR format_name) noexcept {
    return boundary([&] {
        engine::delete_distribution_list(*this_computer(), required_text(format_name, "the format name"));
    });
}
