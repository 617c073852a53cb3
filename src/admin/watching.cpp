#include "admin/watching.hpp"

#include "calls.hpp"
#include "store/open.hpp"

namespace mqport::admin {

std::vector<ExplainedDiscard> latest_discards(TextView format_name) {
    std::vector<ExplainedDiscard> explained;
    for (const engine::LoggedDiscard& each : on_engine(engine::latest_discards, format_name))
        explained.push_back({each, engine::describe_cause(each.cause), engine::remedy_for(each.cause)});
    return explained;
}

std::optional<std::uint64_t> store_size() {
    return raising_com_error([] { return store::size_in_bytes(store::default_location()); });
}

}  // namespace mqport::admin
