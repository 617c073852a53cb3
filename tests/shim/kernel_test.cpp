// Events, threads and completion ports.
#include <windows.h>

#include <array>
#include <mqport/overlapped.hpp>

#include "support/catch.hpp"

namespace {

/// Closes its handle at the end of the case.
struct Kernel {
    explicit Kernel(HANDLE made) : handle{made} { REQUIRE(handle != nullptr); }
    Kernel(const Kernel&) = delete;
    ~Kernel() { CloseHandle(handle); }
    operator HANDLE() const { return handle; }
    HANDLE handle;
};

Kernel new_event(BOOL manual_reset, BOOL signaled) {
    return Kernel{CreateEvent(nullptr, manual_reset, signaled, nullptr)};
}

/// The last error if the call returned `failed`.
template <class Result>
DWORD error_if(Result result, std::type_identity_t<Result> failed) {
    return result == failed ? GetLastError() : ERROR_SUCCESS;
}

DWORD wait_for_parameter(LPVOID event) { return WaitForSingleObject(event, INFINITE) + 7; }

}  // namespace

TEST_CASE("A wait resets an automatic event and leaves a manual one set", "[kernel]") {
    const BOOL manual = GENERATE(FALSE, TRUE);
    const Kernel event = new_event(manual, FALSE);
    CHECK(WaitForSingleObject(event, 1) == WAIT_TIMEOUT);
    REQUIRE(SetEvent(event));
    CHECK(WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0);
    CHECK(WaitForSingleObject(event, 0) == (manual ? WAIT_OBJECT_0 : WAIT_TIMEOUT));
    REQUIRE(ResetEvent(event));
    CHECK(WaitForSingleObject(event, 0) == WAIT_TIMEOUT);
}

TEST_CASE("A wait for any takes the first signaled object; a wait for all takes all or none", "[kernel]") {
    const Kernel a = new_event(FALSE, FALSE), b = new_event(FALSE, TRUE), c = new_event(FALSE, TRUE);
    const std::array<HANDLE, 3> all{a, b, c};
    CHECK(WaitForMultipleObjects(3, all.data(), TRUE, 0) == WAIT_TIMEOUT);
    CHECK(WaitForMultipleObjects(3, all.data(), FALSE, 0) == WAIT_OBJECT_0 + 1);
    SetEvent(a);
    SetEvent(b);
    CHECK(WaitForMultipleObjects(3, all.data(), TRUE, 0) == WAIT_OBJECT_0);
    CHECK(WaitForMultipleObjects(3, all.data(), FALSE, 0) == WAIT_TIMEOUT);
}

TEST_CASE("Events of one name are one event, until its last handle closes", "[kernel]") {
    {
        const Kernel first{CreateEventA(nullptr, TRUE, FALSE, "ready")};
        CHECK(GetLastError() == ERROR_SUCCESS);
        const Kernel second{CreateEventW(nullptr, TRUE, FALSE, L"ready")};
        CHECK(GetLastError() == ERROR_ALREADY_EXISTS);
        SetEvent(first);
        CHECK(WaitForSingleObject(second, 0) == WAIT_OBJECT_0);
    }
    const Kernel fresh{CreateEventA(nullptr, TRUE, FALSE, "ready")};
    CHECK(WaitForSingleObject(fresh, 0) == WAIT_TIMEOUT);
}

TEST_CASE("A wrong handle or count fails and sets the last error", "[kernel]") {
    const Kernel event = new_event(TRUE, TRUE);
    const Kernel port{CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 0)};
    HANDLE closed = new_event(TRUE, TRUE);
    const std::array<HANDLE, 2> twice{event, event};
    for (HANDLE wrong : {HANDLE{}, INVALID_HANDLE_VALUE, closed}) {
        CHECK(error_if(CloseHandle(wrong), FALSE) == ERROR_INVALID_HANDLE);
        CHECK(error_if(WaitForSingleObject(wrong, 0), WAIT_FAILED) == ERROR_INVALID_HANDLE);
    }
    CHECK(error_if(SetEvent(port), FALSE) == ERROR_INVALID_HANDLE);
    CHECK(error_if(ResumeThread(event), ~DWORD{0}) == ERROR_INVALID_HANDLE);
    CHECK(error_if(PostQueuedCompletionStatus(event, 0, 0, nullptr), FALSE) == ERROR_INVALID_HANDLE);
    CHECK(error_if(CreateIoCompletionPort(event, port, 0, 0), nullptr) == ERROR_INVALID_HANDLE);
    CHECK(error_if(CreateThread(nullptr, 0, nullptr, nullptr, 0, nullptr), nullptr) ==
          ERROR_INVALID_PARAMETER);
    for (const DWORD count : {0, 2, 65})
        CHECK(error_if(WaitForMultipleObjects(count, twice.data(), TRUE, 0), WAIT_FAILED) ==
              ERROR_INVALID_PARAMETER);
}

TEST_CASE("A thread is signaled when its routine returns, and keeps its exit code", "[kernel][threads]") {
    const Kernel go = new_event(FALSE, TRUE);
    DWORD id = 0;
    DWORD code = 0;
    const Kernel thread{CreateThread(nullptr, 0, wait_for_parameter, go, CREATE_SUSPENDED, &id)};
    CHECK(id != GetCurrentThreadId());
    CHECK(WaitForSingleObject(thread, 10) == WAIT_TIMEOUT);
    CHECK((GetExitCodeThread(thread, &code) && code == STILL_ACTIVE));
    CHECK_FALSE(SetEvent(thread));
    CHECK(ResumeThread(thread) == 1);
    CHECK(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0);
    CHECK((GetExitCodeThread(thread, &code) && code == 7));
}

TEST_CASE("An automatic event releases one thread each time it is set", "[kernel][threads]") {
    const Kernel go = new_event(FALSE, FALSE);
    const Kernel one{CreateThread(nullptr, 0, wait_for_parameter, go, 0, nullptr)};
    const Kernel other{CreateThread(nullptr, 0, wait_for_parameter, go, 0, nullptr)};
    const std::array<HANDLE, 2> both{one, other};
    SetEvent(go);
    CHECK(WaitForMultipleObjects(2, both.data(), FALSE, INFINITE) < 2);
    CHECK(WaitForMultipleObjects(2, both.data(), TRUE, 10) == WAIT_TIMEOUT);
    SetEvent(go);
    CHECK(WaitForMultipleObjects(2, both.data(), TRUE, INFINITE) == WAIT_OBJECT_0);
}

TEST_CASE("A port gives packets in order, from posts and from the files bound to it", "[kernel]") {
    auto& table = mqport::HandleTable::instance();
    const std::int32_t number = table.add_file(std::make_shared<int>());
    HANDLE file = mqport::handle_of(number);
    const Kernel port{CreateIoCompletionPort(file, nullptr, 42, 0)};
    CHECK(error_if(CreateIoCompletionPort(file, port, 43, 0), nullptr) == ERROR_INVALID_PARAMETER);

    const Kernel event = new_event(TRUE, TRUE);
    OVERLAPPED failing{};
    OVERLAPPED unposted{};
    unposted.hEvent = reinterpret_cast<HANDLE>(mqport::number_of(event) | 1);
    mqport::OverlappedOperation operation{file, unposted};
    operation.start();
    CHECK_FALSE(HasOverlappedIoCompleted(&unposted));
    CHECK(WaitForSingleObject(event, 0) == WAIT_TIMEOUT);
    operation.finish(S_OK);
    CHECK(WaitForSingleObject(event, 0) == WAIT_OBJECT_0);
    REQUIRE(PostQueuedCompletionStatus(port, 5, 6, nullptr));
    mqport::OverlappedOperation{file, failing}.finish(E_FAIL);

    DWORD bytes = 0;
    ULONG_PTR key = 0;
    OVERLAPPED* done = nullptr;
    const auto next = [&] {
        return error_if(GetQueuedCompletionStatus(port, &bytes, &key, &done, 0), FALSE);
    };
    CHECK((next() == ERROR_SUCCESS && bytes == 5 && key == 6 && done == nullptr));
    CHECK((next() == DWORD(E_FAIL) && key == 42 && done == &failing));
    CHECK((next() == WAIT_TIMEOUT && done == nullptr));
    table.remove<int>(number);
}

TEST_CASE("Closing a port wakes the threads that wait on it", "[kernel][threads]") {
    HANDLE port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 0);
    const auto take = [](LPVOID from) {
        DWORD bytes = 0;
        ULONG_PTR key = 0;
        OVERLAPPED* done = nullptr;
        return error_if(GetQueuedCompletionStatus(from, &bytes, &key, &done, INFINITE), FALSE);
    };
    const Kernel thread{CreateThread(nullptr, 0, take, port, 0, nullptr)};
    CHECK(WaitForSingleObject(thread, 20) == WAIT_TIMEOUT);
    REQUIRE(CloseHandle(port));
    REQUIRE(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0);
    DWORD error = 0;
    GetExitCodeThread(thread, &error);
    // On a busy machine the thread may not have begun to wait.
    CHECK((error == ERROR_ABANDONED_WAIT_0 || error == ERROR_INVALID_HANDLE));
}
