#include <mqport/wrapper.hpp>
#include <vector>

namespace mqport::detail {
namespace {

struct Recent {
    std::array<std::shared_ptr<void>, 64> values;
    std::size_t count = 0;
};

constinit thread_local Statement* newest_statement = nullptr;
// A plain pointer, since a global's destructor may read a property after this thread's objects are gone.
constinit thread_local Recent* recent = nullptr;

struct RecentOwner {
    ~RecentOwner() { delete std::exchange(recent, nullptr); }
};

}  // namespace

struct Statement::Kept {
    std::shared_ptr<void> value;
    Kept* earlier;
};

Statement::Statement() noexcept : outer_{std::exchange(newest_statement, this)} {}

Statement::~Statement() {
    // An Arrow that was given a name need not be the newest.
    Statement** link = &newest_statement;
    while (*link && *link != this) link = &(*link)->outer_;
    if (*link) *link = outer_;
    while (kept_) delete std::exchange(kept_, kept_->earlier);
}

void Statement::keep(std::shared_ptr<void> value) {
    if (Statement* statement = newest_statement) {
        statement->kept_ = new Kept{std::move(value), statement->kept_};
        return;
    }
    thread_local const RecentOwner owner;
    if (!recent) recent = new Recent;
    recent->values[recent->count++ % recent->values.size()].swap(value);
}

HRESULT invoke(IDispatch* object, DISPID method, std::initializer_list<_variant_t> arguments) {
    std::vector<VARIANT> reversed(std::rbegin(arguments), std::rend(arguments));
    DISPPARAMS parameters{reversed.data(), nullptr, static_cast<UINT>(reversed.size()), 0};
    return object->Invoke(method, IID_NULL, LOCALE_USER_DEFAULT, DISPATCH_METHOD, &parameters, nullptr,
                          nullptr, nullptr);
}

}  // namespace mqport::detail
