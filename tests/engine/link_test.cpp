#include "transfer/link.hpp"

#include "fixtures.hpp"
#include "support/catch.hpp"

namespace mqport::test {
namespace {

struct TwoComputers {
    std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    std::shared_ptr<Engine> here = start_engine(u"here", clock);
    std::shared_ptr<Engine> there = start_engine(u"there", clock);
    Peer peer{there->computer_id(), u"there"};

    [[nodiscard]] Route route() const { return routes(*here).routes.at(0); }
};

}  // namespace

}  // namespace mqport::test
