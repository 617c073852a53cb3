#include "lookups.hpp"

#include <boost/asio/post.hpp>

#include "platform/system.hpp"

namespace mqport::transfer {
namespace {

constexpr std::size_t max_lookups = 64;

Lookups::Found look_up(const std::string& host, ErrorCode& error) {
    try {
        asio::io_context own;
        return Tcp::resolver{own}.resolve(Tcp::v4(), host, std::to_string(msmq_port),
                                          Tcp::resolver::numeric_service, error);
    } catch (const std::exception&) {
        error = asio::error::no_memory;
        return {};
    }
}

}  // namespace

Lookups::Lookups(asio::io_context& context) { return_address_->context = &context; }

Lookups::~Lookups() {
    const std::lock_guard lock{return_address_->mutex};
    return_address_->context = nullptr;
}

bool Lookups::has_room() const noexcept { return unfinished_ < max_lookups; }

void Lookups::start(const std::string& host, const Handler& handler) {
    const auto answer = [this, handler, to = return_address_](const ErrorCode& error, const Found& found) {
        const std::lock_guard lock{to->mutex};
        if (to->context == nullptr) return;
        asio::post(*to->context, [this, handler, error, found] {
            --unfinished_;
            handler(error, found);
        });
    };
    ++unfinished_;
    try {
        platform::start_background_thread([host, answer] {
            ErrorCode error;
            const Found found = look_up(host, error);
            answer(error, found);
        }).detach();
    } catch (const std::system_error& error) {
        answer({error.code().value(), boost::system::generic_category()}, {});
    }
}

}  // namespace mqport::transfer
