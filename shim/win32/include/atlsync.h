// ATL's owners of critical sections, events, mutexes and semaphores.
#pragma once

#include <atlbase.h>

namespace ATL {
namespace detail {

class SyncHandle : public CHandle {
public:
    using CHandle::CHandle;

protected:
    BOOL take(HANDLE handle) noexcept {
        if (handle) {
            Close();
            m_h = handle;
        }
        return handle != nullptr;
    }
    static void require(BOOL succeeded) {
        if (!succeeded) AtlThrow(AtlHresultFromLastError());
    }
};

}  // namespace detail

class CCriticalSection : public CRITICAL_SECTION {
public:
    explicit CCriticalSection(ULONG /*spins*/ = 0) noexcept : CRITICAL_SECTION{} {
        InitializeCriticalSection(this);
    }
    CCriticalSection(const CCriticalSection&) = delete;
    CCriticalSection& operator=(const CCriticalSection&) = delete;
    ~CCriticalSection() { DeleteCriticalSection(this); }

    void Enter() noexcept { EnterCriticalSection(this); }
    BOOL TryEnter() noexcept { return TryEnterCriticalSection(this); }
    void Leave() noexcept { LeaveCriticalSection(this); }
};

class CEvent : public detail::SyncHandle {
public:
    using SyncHandle::SyncHandle;
    CEvent() noexcept = default;
    CEvent(BOOL manual, BOOL set) : CEvent{nullptr, manual, set, nullptr} {}
    CEvent(LPSECURITY_ATTRIBUTES security, BOOL manual, BOOL set, LPCTSTR name) {
        require(Create(security, manual, set, name));
    }

    BOOL Create(LPSECURITY_ATTRIBUTES security, BOOL manual, BOOL set, LPCTSTR name) noexcept {
        return take(CreateEvent(security, manual, set, name));
    }
    BOOL Open(DWORD rights, BOOL inherit, LPCTSTR name) noexcept {
        return take(OpenEvent(rights, inherit, name));
    }
    BOOL Set() noexcept { return SetEvent(m_h); }
    BOOL Reset() noexcept { return ResetEvent(m_h); }
};

class CMutex : public detail::SyncHandle {
public:
    using SyncHandle::SyncHandle;
    CMutex() noexcept = default;
    explicit CMutex(BOOL owned) : CMutex{nullptr, owned, nullptr} {}
    CMutex(LPSECURITY_ATTRIBUTES security, BOOL owned, LPCTSTR name) {
        require(Create(security, owned, name));
    }

    BOOL Create(LPSECURITY_ATTRIBUTES security, BOOL owned, LPCTSTR name) noexcept {
        return take(CreateMutex(security, owned, name));
    }
    BOOL Open(DWORD rights, BOOL inherit, LPCTSTR name) noexcept {
        return take(OpenMutex(rights, inherit, name));
    }
    BOOL Release() noexcept { return ReleaseMutex(m_h); }
};

class CSemaphore : public detail::SyncHandle {
public:
    using SyncHandle::SyncHandle;
    CSemaphore() noexcept = default;
    CSemaphore(LONG count, LONG maximum) : CSemaphore{nullptr, count, maximum, nullptr} {}
    CSemaphore(LPSECURITY_ATTRIBUTES security, LONG count, LONG maximum, LPCTSTR name) {
        require(Create(security, count, maximum, name));
    }

    BOOL Create(LPSECURITY_ATTRIBUTES security, LONG count, LONG maximum, LPCTSTR name) noexcept {
        return take(CreateSemaphore(security, count, maximum, name));
    }
    BOOL Open(DWORD rights, BOOL inherit, LPCTSTR name) noexcept {
        return take(OpenSemaphore(rights, inherit, name));
    }
    BOOL Release(LONG count = 1, LONG* previous = nullptr) noexcept {
        return ReleaseSemaphore(m_h, count, previous);
    }
};

class CMutexLock {
public:
    CMutexLock(CMutex& mutex, bool lock_now = true) : mutex_{mutex} {
        if (lock_now) Lock();
    }
    CMutexLock(const CMutexLock&) = delete;
    CMutexLock& operator=(const CMutexLock&) = delete;
    ~CMutexLock() { Unlock(); }

    void Lock() {
        if (WaitForSingleObject(mutex_, INFINITE) == WAIT_FAILED) AtlThrow(AtlHresultFromLastError());
        is_locked_ = true;
    }
    void Unlock() noexcept {
        if (is_locked_) mutex_.Release();
        is_locked_ = false;
    }

private:
    CMutex& mutex_;
    bool is_locked_ = false;
};

}  // namespace ATL
