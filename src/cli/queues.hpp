// From a QUEUE argument to an open queue.
#pragma once

#include <mqoai.h>

#include "command.hpp"
#include "results.hpp"

namespace mqport::cli {

inline constexpr Argument queue_argument{"QUEUE",
                                         R"(A path name, a format name, or NAME for .\private$\NAME)"};
inline constexpr Argument optional_queue_argument{queue_argument.name, queue_argument.help,
                                                  Argument::Count::optional};

/// Any name but a format name becomes a DIRECT=OS: one, which unlike a path can reach a journal or another
/// computer. Whether the result is well formed is for the library to say.
std::string format_name_of(std::string_view argument);
/// The path within a direct name, for a new queue. Throws UsageError for any other format name.
std::string path_name_of(std::string_view argument);

template <class Interface>
ComPtr<Interface> create_object(const CLSID& id) {
    ComPtr<Interface> object;
    check(CoCreateInstance(id, nullptr, CLSCTX_ALL, __uuidof(Interface), object.put_void()));
    return object;
}

ComPtr<IMSMQQueueInfo4> queue_info(std::string_view argument);
/// Never reads another computer's store, even one that is listed: a command acts on the store that it is
/// given.
ComPtr<IMSMQQueue4> open_queue(std::string_view argument, LONG access);
/// For a queue of another computer, opens the outgoing queue to it.
ComPtr<IMSMQQueue4> open_local_or_outgoing(std::string_view argument, LONG access);

/// Sends as transactional or not, as `preferred` says. If a local queue refuses that, sends the other way.
/// Returns whether the send that worked was transactional.
template <class Send>
bool send_in_either_mode(bool preferred, Send send) {
    try {
        send(preferred);
        return preferred;
    } catch (const _com_error& error) {
        if (error.Error() != MQ_ERROR_TRANSACTION_USAGE) throw;
    }
    send(!preferred);
    return !preferred;
}

/// With --json, says which queue a command that otherwise prints nothing has acted on.
int acknowledge_queue(const Invocation& given);

}  // namespace mqport::cli
