// CAtlFile: a file's handle, with HRESULTs.
#pragma once

#include <atlbase.h>

namespace ATL {

class CAtlFile : public CHandle {
public:
    using CHandle::CHandle;

    HRESULT Create(LPCTSTR path, DWORD access, DWORD sharing, DWORD disposition,
                   DWORD flags = FILE_ATTRIBUTE_NORMAL, LPSECURITY_ATTRIBUTES security = nullptr,
                   HANDLE model = nullptr) noexcept {
        HANDLE file = CreateFile(path, access, sharing, security, disposition, flags, model);
        if (file == INVALID_HANDLE_VALUE) return AtlHresultFromLastError();
        Attach(file);
        return S_OK;
    }
    HRESULT Read(void* to, DWORD size, DWORD& read) noexcept {
        return result(ReadFile(m_h, to, size, &read, nullptr));
    }
    HRESULT Read(void* to, DWORD size) noexcept {
        DWORD read = 0;
        const HRESULT outcome = Read(to, size, read);
        return FAILED(outcome) || read == size ? outcome : AtlHresultFromWin32(ERROR_HANDLE_EOF);
    }
    HRESULT Write(const void* from, DWORD size, DWORD* written = nullptr) noexcept {
        DWORD unwanted = 0;
        return result(WriteFile(m_h, from, size, written ? written : &unwanted, nullptr));
    }
    HRESULT Seek(LONGLONG offset, DWORD origin = FILE_CURRENT) noexcept {
        LARGE_INTEGER distance{};
        distance.QuadPart = offset;
        return result(SetFilePointerEx(m_h, distance, nullptr, origin));
    }
    HRESULT GetPosition(ULONGLONG& position) const noexcept {
        LARGE_INTEGER found{};
        const HRESULT outcome = result(SetFilePointerEx(m_h, found, &found, FILE_CURRENT));
        position = static_cast<ULONGLONG>(found.QuadPart);
        return outcome;
    }
    HRESULT GetSize(ULONGLONG& size) const noexcept {
        LARGE_INTEGER found{};
        const HRESULT outcome = result(GetFileSizeEx(m_h, &found));
        size = static_cast<ULONGLONG>(found.QuadPart);
        return outcome;
    }
    HRESULT SetSize(ULONGLONG size) noexcept {
        const HRESULT outcome = Seek(static_cast<LONGLONG>(size), FILE_BEGIN);
        return FAILED(outcome) ? outcome : result(SetEndOfFile(m_h));
    }
    HRESULT Flush() noexcept { return result(FlushFileBuffers(m_h)); }

private:
    static HRESULT result(BOOL succeeded) noexcept { return succeeded ? S_OK : AtlHresultFromLastError(); }
};

}  // namespace ATL
