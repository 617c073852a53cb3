// MQPort.Sandbox, as a language without destructors uses it. See "From other languages" in docs/testing.md.
#include <mqport/mq_errors.h>

#include <future>
#include <mqport/catch.hpp>
#include <mqport/testing_steps.hpp>

namespace sandbox_by_name {
namespace {

using mqport::testing::call_method;
using mqport::testing::create_object;
using mqport::testing::text_of;

std::string acting_computer() {
    return text_of(mqport::testing::get_property(create_object("MSMQ.MSMQApplication"), "Machine"));
}

template <class Step>
HRESULT outcome_of(Step step) {
    try {
        step();
        return S_OK;
    } catch (const mqport::testing::StepFailed& failure) {
        return failure.code();
    }
}

}  // namespace

TEST_CASE("ActAs holds on every thread that has not chosen for itself", "[sandbox][threads]") {
    const IDispatchPtr box = create_object("MQPort.Sandbox");
    const auto elsewhere = [] { return std::async(std::launch::async, acting_computer).get(); };
    call_method(box, "AddComputer", {"far"});
    CHECK(text_of(call_method(box, "ActAs", {"FAR"})) == "localmachine");
    CHECK(elsewhere() == "far");
    CHECK(text_of(call_method(box, "ActAsOnThread", {"localmachine"})).empty());
    CHECK(elsewhere() == "far");
    CHECK(outcome_of([&] { call_method(box, "ActAs", {"nobody"}); }) == E_INVALIDARG);
    CHECK(outcome_of([&] { call_method(box, "ActAsOnThread", {"nobody"}); }) == E_INVALIDARG);
    CHECK(acting_computer() == "localmachine");
    CHECK(text_of(call_method(box, "ActAsOnThread", {""})) == "localmachine");
    CHECK(acting_computer() == "far");
}

TEST_CASE("Close ends a sandbox under a waiting call, and its last release spares the next",
          "[sandbox][threads]") {
    IDispatchPtr first = create_object("MQPort.Sandbox");
    CHECK(outcome_of([] { create_object("MQPort.Sandbox"); }) == MQ_ERROR);
    auto waiting = std::async(std::launch::async, [&] {
        return outcome_of([&] { call_method(first, "AwaitBlockedReads", {LONG{1}, LONG{INT32_MAX}}); });
    });
    call_method(first, "Close");
    CHECK(FAILED(waiting.get()));
    CHECK(outcome_of([&] { call_method(first, "Now"); }) == MQ_ERROR_SERVICE_NOT_AVAILABLE);

    const IDispatchPtr second = create_object("MQPort.Sandbox");
    call_method(second, "AddComputer", {"next"});
    call_method(second, "ActAs", {"next"});
    call_method(first, "Close");
    first = nullptr;
    CHECK(acting_computer() == "next");
}

TEST_CASE("A saved object cannot name the sandbox's class", "[sandbox]") {
    // With one alive, an attempt to create another would give MQ_ERROR.
    const IDispatchPtr box = create_object("MQPort.Sandbox");
    CLSID clsid{};
    REQUIRE_OK(CLSIDFromProgID(L"MQPort.Sandbox", &clsid));
    IStreamPtr stream;
    REQUIRE_OK(CreateStreamOnHGlobal(nullptr, TRUE, &stream));
    REQUIRE_OK(WriteClassStm(stream, clsid));
    REQUIRE_OK(stream->Seek({}, STREAM_SEEK_SET, nullptr));
    IUnknownPtr loaded;
    CHECK_HR(OleLoadFromStream(stream, IID_PPV_ARGS(&loaded)), E_NOINTERFACE);
}

}  // namespace sandbox_by_name
