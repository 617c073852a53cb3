#include "simulation.hpp"

#include "support/catch.hpp"

namespace mqport::test {
namespace {

Coverage simulate_seeds(std::uint64_t first, std::uint64_t last) {
    Coverage coverage;
    for (std::uint64_t seed = first; seed <= last; ++seed) {
        CAPTURE(seed);
        REQUIRE_NOTHROW(simulate(seed, coverage));
        REQUIRE_NOTHROW(simulate_restores(seed, coverage));
    }
    return coverage;
}

}  // namespace

TEST_CASE("Exactly-once delivery survives a bad network and restores, and its figures match a model",
          "[simulation]") {
    Coverage coverage = simulate_seeds(1, 200);
    // A run in which nothing went wrong would prove nothing.
    for (const char* event : {"abort",
                              "ack past what was sent",
                              "clock set back",
                              "dead letter",
                              "EodResend",
                              "expiry after a final ack",
                              "expiry in the queue",
                              "expiry in transit",
                              "final ack before order ack",
                              "gap",
                              "journal copy",
                              "longer resend interval",
                              "new sequence",
                              "order ack after the limit",
                              "partition",
                              "pause",
                              "plain duplicate",
                              "receiver further on",
                              "receiver restored",
                              "refusal",
                              "reject of a duplicate",
                              "reject out of order",
                              "repeated order ack",
                              "retransmission",
                              "sender restored",
                              "wait for a final ack"}) {
        CAPTURE(event);
        CHECK(coverage[event] >= 10);
    }
}

TEST_CASE("Exactly-once delivery survives many more seeds", "[.soak]") { simulate_seeds(201, 2000); }

}  // namespace mqport::test
