// What some commands do and find, apart from printing it, for the console to share.
#pragma once

#include "admin/repair.hpp"
#include "admin/watching.hpp"
#include "command.hpp"
#include "output.hpp"
#include "results.hpp"

namespace mqport::cli {

/// Without BODY, it reads --file or standard input.
Json send_as_given(const Invocation& given);

/// EodGetSendInfo, of an outgoing queue that is open.
Json send_info_json(std::string_view queue);

Json discard_record(const admin::ExplainedDiscard& discard);

engine::Repair repair_order(const Invocation& given, engine::Repair::Kind kind);
std::string describe_repair_failure(const _com_error& error);

struct RepairReport {
    bool is_complete;
    std::string summary;
    /// For standard error.
    std::vector<std::string> notes;
    Json record;
};

/// `stopped_by` is a sentence if something ended it early.
RepairReport report_repair(const engine::Repair& order, const engine::RepairTally& tally,
                           const std::string& stopped_by);

}  // namespace mqport::cli
