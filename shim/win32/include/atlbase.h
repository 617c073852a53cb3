// ATL's base: the smart types, the conversions, locks, handles and the module.
#pragma once

#include <atlcomcli.h>
#include <atlconv.h>
#include <atlsimpcoll.h>

#include <utility>

namespace ATL {

class CComCriticalSection {
public:
    HRESULT Init() noexcept { return call(InitializeCriticalSection); }
    HRESULT Term() noexcept { return call(DeleteCriticalSection); }
    HRESULT Lock() noexcept { return call(EnterCriticalSection); }
    HRESULT Unlock() noexcept { return call(LeaveCriticalSection); }

    CRITICAL_SECTION m_sec{};

private:
    HRESULT call(void (*function)(CRITICAL_SECTION*)) noexcept {
        function(&m_sec);
        return S_OK;
    }
};

class CComAutoCriticalSection : public CComCriticalSection {
public:
    CComAutoCriticalSection() noexcept { Init(); }
    CComAutoCriticalSection(const CComAutoCriticalSection&) = delete;
    CComAutoCriticalSection& operator=(const CComAutoCriticalSection&) = delete;
    ~CComAutoCriticalSection() { Term(); }

private:
    using CComCriticalSection::Init;
    using CComCriticalSection::Term;
};

template <class Section>
class CComCritSecLock {
public:
    CComCritSecLock(Section& section, bool lock_now = true) : section_{section} {
        if (lock_now) detail::check(Lock());
    }
    CComCritSecLock(const CComCritSecLock&) = delete;
    CComCritSecLock& operator=(const CComCritSecLock&) = delete;
    ~CComCritSecLock() { Unlock(); }

    HRESULT Lock() noexcept {
        const HRESULT result = locked_ ? S_OK : section_.Lock();
        locked_ = SUCCEEDED(result);
        return result;
    }
    void Unlock() noexcept {
        if (std::exchange(locked_, false)) section_.Unlock();
    }

private:
    Section& section_;
    bool locked_ = false;
};

// A copy takes the handle from its source.
class CHandle {
public:
    CHandle() noexcept = default;
    explicit CHandle(HANDLE handle) noexcept : m_h{handle} {}
    CHandle(CHandle& other) noexcept : m_h{other.Detach()} {}
    CHandle& operator=(
        CHandle& other) noexcept {  // NOLINT(bugprone-unhandled-self-assignment): it detaches first.
        Attach(other.Detach());
        return *this;
    }
    ~CHandle() { Close(); }

    operator HANDLE() const noexcept { return m_h; }
    void Attach(HANDLE handle) noexcept {
        if (HANDLE old = std::exchange(m_h, handle)) CloseHandle(old);
    }
    HANDLE Detach() noexcept { return std::exchange(m_h, nullptr); }
    void Close() noexcept { Attach(nullptr); }

    HANDLE m_h = nullptr;
};

// Objects need no module here, so one only counts its locks.
class CAtlModule {
public:
    LONG Lock() noexcept { return InterlockedIncrement(&m_nLockCnt); }
    LONG Unlock() noexcept { return InterlockedDecrement(&m_nLockCnt); }
    LONG GetLockCount() noexcept { return InterlockedExchangeAdd(&m_nLockCnt, 0); }

    LONG m_nLockCnt = 0;
};

template <class Derived>
class CAtlModuleT : public CAtlModule {};

// It keeps COM initialised while it lives, as in Visual C++ 2005.
template <class Derived>
class CAtlExeModuleT : public CAtlModuleT<Derived> {
public:
    CAtlExeModuleT() noexcept = default;
    CAtlExeModuleT(const CAtlExeModuleT&) = delete;
    CAtlExeModuleT& operator=(const CAtlExeModuleT&) = delete;
    ~CAtlExeModuleT() {
        if (SUCCEEDED(initialised_)) CoUninitialize();
    }

private:
#ifdef _ATL_APARTMENT_THREADED
    HRESULT initialised_ = CoInitialize(nullptr);
#else
    HRESULT initialised_ = CoInitializeEx(nullptr, COINIT_MULTITHREADED);
#endif
};

// Events arrive on a library thread, so there are no messages to dispatch.
inline BOOL AtlWaitWithMessageLoop(HANDLE event) noexcept {
    return WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0;
}

class CComModule : public CAtlModule {
public:
    // There are no object maps, so the first argument can only be null.
    HRESULT Init(std::nullptr_t, const void* /*instance*/, const GUID* /*library*/ = nullptr) noexcept {
        return S_OK;
    }
    void Term() noexcept {}
};

}  // namespace ATL
