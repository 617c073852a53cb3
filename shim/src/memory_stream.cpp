#include <objbase.h>

#include <algorithm>
#include <comkit/implements.hpp>
#include <memory>
#include <mutex>
#include <vector>

#include "guard.hpp"

template <>
struct mqport::InterfaceTraits<IStream> {
    using Base = ISequentialStream;
};

namespace mqport::shim {
namespace {

constexpr ULONGLONG longest_stream = UINT32_MAX;

class MemoryStream final : public Implements<IStream> {
public:
    // What a stream shares with its clones. The mutex also guards their positions.
    struct Contents {
        std::mutex mutex;
        std::vector<BYTE> bytes;
    };

    MemoryStream(std::shared_ptr<Contents> contents, ULONGLONG position) noexcept
        : contents_{std::move(contents)}, position_{position} {}

    STDMETHODIMP Read(void* bytes, ULONG size, ULONG* size_read) noexcept override {
        if (size_read) *size_read = 0;
        if (!bytes && size != 0) return STG_E_INVALIDPOINTER;
        return locked([&] {
            const auto taken = upcoming(size);
            std::ranges::copy(taken, static_cast<BYTE*>(bytes));
            position_ += taken.size();
            if (size_read) *size_read = static_cast<ULONG>(taken.size());
        });
    }

    STDMETHODIMP Write(const void* bytes, ULONG size, ULONG* size_written) noexcept override {
        if (size_written) *size_written = 0;
        if (size == 0) return S_OK;
        if (!bytes) return STG_E_INVALIDPOINTER;
        return locked([&] {
            if (position_ + size > contents_->bytes.size()) resize(position_ + size);
            memcpy(&contents_->bytes[position_], bytes, size);
            position_ += size;
            if (size_written) *size_written = size;
        });
    }

    STDMETHODIMP Seek(LARGE_INTEGER move, DWORD origin, ULARGE_INTEGER* position) noexcept override {
        if (origin > STREAM_SEEK_END) return STG_E_INVALIDFUNCTION;
        return locked([&] {
            const ULONGLONG origins[] = {0, position_, contents_->bytes.size()};
            // A move to before the start wraps round to far beyond the limit.
            const ULONGLONG target = origins[origin] + static_cast<ULONGLONG>(move.QuadPart);
            if (target > longest_stream) throw Refusal{STG_E_INVALIDFUNCTION};
            position_ = target;
            if (position) position->QuadPart = target;
        });
    }

    STDMETHODIMP SetSize(ULARGE_INTEGER size) noexcept override {
        return locked([&] { resize(size.QuadPart); });
    }

    STDMETHODIMP CopyTo(IStream* target, ULARGE_INTEGER size, ULARGE_INTEGER* size_read,
                        ULARGE_INTEGER* size_written) noexcept override {
        // Through a copy, since the target may be a clone, which takes the same lock.
        std::vector<BYTE> copy;
        ULONG written = 0;
        const HRESULT result = guarded([&] {
            if (!target) return STG_E_INVALIDPOINTER;
            check(locked([&] {
                const auto taken = upcoming(size.QuadPart);
                copy.assign(taken.begin(), taken.end());
                position_ += taken.size();
            }));
            return copy.empty() ? S_OK
                                : target->Write(copy.data(), static_cast<ULONG>(copy.size()), &written);
        });
        if (size_read) size_read->QuadPart = copy.size();
        if (size_written) size_written->QuadPart = written;
        return result;
    }

    // Every write takes effect at once, and nothing can be locked.
    STDMETHODIMP Commit(DWORD) noexcept override { return S_OK; }
    STDMETHODIMP Revert() noexcept override { return S_OK; }
    STDMETHODIMP LockRegion(ULARGE_INTEGER, ULARGE_INTEGER, DWORD) noexcept override {
        return STG_E_INVALIDFUNCTION;
    }
    STDMETHODIMP UnlockRegion(ULARGE_INTEGER, ULARGE_INTEGER, DWORD) noexcept override {
        return STG_E_INVALIDFUNCTION;
    }

    STDMETHODIMP Stat(STATSTG* facts, DWORD) noexcept override {
        if (!facts) return STG_E_INVALIDPOINTER;
        *facts = {};
        facts->type = STGTY_STREAM;
        facts->grfMode = STGM_READWRITE;
        return locked([&] { facts->cbSize.QuadPart = contents_->bytes.size(); });
    }

    STDMETHODIMP Clone(IStream** copy) noexcept override {
        if (!copy) return STG_E_INVALIDPOINTER;
        *copy = nullptr;
        return locked([&] { *copy = make<MemoryStream>(contents_, position_).detach(); });
    }

    STDMETHODIMP InterfaceSupportsErrorInfo(REFIID) noexcept override { return S_FALSE; }

private:
    template <class Body>
    HRESULT locked(Body body) noexcept {
        return guarded([&] {
            const std::lock_guard lock{contents_->mutex};
            body();
        });
    }

    [[nodiscard]] std::span<const BYTE> upcoming(ULONGLONG size) const noexcept {
        const std::span<const BYTE> all{contents_->bytes};
        const auto rest = all.subspan(std::min<ULONGLONG>(position_, all.size()));
        return rest.first(std::min<ULONGLONG>(size, rest.size()));
    }

    void resize(ULONGLONG size) {
        if (size > longest_stream) throw Refusal{STG_E_MEDIUMFULL};
        contents_->bytes.resize(size);
    }

    const std::shared_ptr<Contents> contents_;
    ULONGLONG position_;
};

}  // namespace
}  // namespace mqport::shim

HRESULT CreateStreamOnHGlobal(HGLOBAL memory, BOOL /*delete_on_release*/, LPSTREAM* stream) noexcept {
    using namespace mqport::shim;
    if (!stream) return E_INVALIDARG;
    *stream = nullptr;
    if (memory) return E_INVALIDARG;
    return guarded([&] {
        *stream = mqport::make<MemoryStream>(std::make_shared<MemoryStream::Contents>(), 0U).detach();
    });
}
