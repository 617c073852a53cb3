#include <mqport/catch.hpp>
#include <thread>

#include "fakes.hpp"

namespace fakes {
namespace {

using mqport::implementation_of;
using mqport::make;

class EmptyEnumerator final : public Implements<IEnumVARIANT> {
public:
    STDMETHODIMP Next(ULONG, VARIANT*, ULONG*) noexcept override { return S_FALSE; }
    STDMETHODIMP Skip(ULONG) noexcept override { return S_FALSE; }
    STDMETHODIMP Reset() noexcept override { return S_OK; }
    STDMETHODIMP Clone(IEnumVARIANT**) noexcept override { return E_NOTIMPL; }
};

/// Claims to be whatever it is asked for.
struct Careless final : IUnknown {
    STDMETHODIMP QueryInterface(REFIID, void** object) override {
        *object = this;
        AddRef();
        return S_OK;
    }
    STDMETHODIMP_(ULONG) AddRef() override { return ++references; }
    STDMETHODIMP_(ULONG) Release() override { return --references; }
    ULONG references = 1;
};

TEST_CASE("Listed interfaces and their bases all lead to one identity", "[implements]") {
    const auto iid = GENERATE(IID_IUnknown, IID_IDispatch, IID_IMSMQEvent, IID_IMSMQEvent2, IID_IMSMQEvent3,
                              IID_IMSMQPrivateEvent, IID_ISupportErrorInfo);
    const auto event = make<Event>();
    ComPtr<IUnknown> found;
    REQUIRE_OK(event->QueryInterface(iid, found.put_void()));
    CHECK(found.as<IUnknown>().get() == event->identity());
    CHECK(found.as<IDispatch>().get() == event->identity());
    CHECK(implementation_of<Event>(found.get()).get() == event.get());
    found.reset();
    CHECK(event->AddRef() == 2);
    CHECK(event->Release() == 1);
}

TEST_CASE("Other interfaces are refused", "[implements]") {
    const auto event = make<Event>();
    void* found = &found;
    CHECK_HR(event->QueryInterface(IID_IMSMQQueue, &found), E_NOINTERFACE);
    CHECK(found == nullptr);
    CHECK_HR(event->QueryInterface(IID_IUnknown, nullptr), E_POINTER);
    CHECK_OK(event->InterfaceSupportsErrorInfo(IID_IMSMQEvent2));
    CHECK_HR(event->InterfaceSupportsErrorInfo(IID_IMSMQQueue), S_FALSE);

    const auto enumerator = make<EmptyEnumerator>();
    CHECK(enumerator.as<IEnumVARIANT>().get() == enumerator->identity());
    CHECK(!enumerator.as<IDispatch>());
}

TEST_CASE("Each interface pointer dispatches by its own table", "[implements]") {
    const auto event = make<Event>();
    const auto hidden = event.as<IMSMQPrivateEvent>();
    CHECK(read(event->identity(), L"Properties") == "null dispatch");
    CHECK(read(event->identity(), L"Hwnd") == "failed");
    CHECK(read(hidden.get(), L"Properties") == "failed");
    CHECK(read(hidden.get(), L"Hwnd") == "i4:0");
}

TEST_CASE("A script's pointer follows the interface that the object offers", "[implements]") {
    const auto management = make<Management>();
    const auto script = management.as<IDispatch>();
    const auto base = management.as<IMSMQManagement>();
    const bool outgoing = GENERATE(false, true);
    management->outgoing = outgoing;

    CHECK(bool{management.as<IMSMQOutgoingQueueManagement>()} == outgoing);
    CHECK(bool{management.as<IMSMQQueueManagement>()} == !outgoing);
    CHECK(bool{management.as<IMSMQManagement>()});
    CHECK(management.as<IDispatch>().get() == script.get());
    CHECK(management.as<IUnknown>().get() == script.get());
    for (IDispatch* pointer : {script.get(), static_cast<IDispatch*>(base.get())}) {
        CHECK(read(pointer, L"MessageCount") == "i4:1");
        CHECK(read(pointer, L"JournalMessageCount") == (outgoing ? "failed" : "i4:2"));
        CHECK(read(pointer, L"State") == (outgoing ? "i4:3" : "failed"));
    }
}

TEST_CASE("implementation_of gives nothing for a null, foreign or different object", "[implements]") {
    Careless foreign;
    CHECK(!implementation_of<Event>(nullptr));
    CHECK(!implementation_of<Event>(make<Collection>()->identity()));
    CHECK(!implementation_of<Event>(&foreign));
    CHECK(foreign.references == 1);
}

TEST_CASE("The last thread to release an object destroys it", "[implements][threads]") {
    bool destroyed = false;
    std::vector<std::thread> threads(4);
    auto object = make<Collection>(&destroyed);
    for (auto& thread : threads) {
        thread = std::thread{[object] {
            for (int i = 0; i < 10'000; ++i) object.as<IDispatch>();
        }};
    }
    CHECK(!destroyed);
    object.reset();
    for (auto& thread : threads) thread.join();
    CHECK(destroyed);
}

}  // namespace
}  // namespace fakes
