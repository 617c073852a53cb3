// What one outgoing queue's exactly-once figures should be, worked out from [MS-MQQB] 3.1.1.5 and
// [MS-MQDMPR] 3.1.1.4 and from the packets that a test sees. It shares no code with the engine.
#pragma once

#include <algorithm>
#include <sstream>

#include "engine/management.hpp"

namespace mqport::test {

inline std::ostream& operator<<(std::ostream& out, const engine::Sequence& sequence) {
    return out << '{' << sequence.id << ", " << sequence.number << ", " << sequence.previous << '}';
}

inline std::string figures_text(const engine::SendInfo& info) {
    std::ostringstream out;
    const auto show = [&](const char* name, const auto& value) {
        out << "\n  Eod" << name << ' ';
        if (!value) {
            out << "Null";
        } else if constexpr (requires { value->time_since_epoch(); }) {
            out << value->time_since_epoch().count();
        } else {
            out << *value;
        }
    };
    show("FirstNonAck", info.first_non_ack);
    show("LastNonAck", info.last_non_ack);
    show("LastAck", info.last_ack);
    show("NextSeq", info.next_seq);
    show("NoAckCount", info.no_ack_count);
    show("NoReadCount", info.no_read_count);
    show("LastAckCount", info.last_ack_count);
    show("LastAckTime", info.last_ack_time);
    show("ResendInterval", info.resend_interval);
    show("ResendTime", info.resend_time);
    show("ResendCount", info.resend_count);
    return out.str();
}

class StreamModel {
public:
    /// docs/networking.md: how long a transmitted message outstays its limit.
    static constexpr std::chrono::seconds grace{15};

    struct Limits {
        engine::TimePoint reach_by = engine::never;
        /// When the sender stops waiting for a final acknowledgment. Empty if it wants none.
        std::optional<engine::TimePoint> give_up_at;
    };

    /// A transactional send has committed.
    void commit() { started_ = true; }

    /// A SeqID need only be higher than those before it, so the model is told each new one. It is provisional
    /// until the sequence's first transmission.
    [[nodiscard]] bool has_begun() const { return next_number_ > 1; }
    void set_sequence_id(std::uint64_t id) { id_ = id; }

    /// Returns the numbers that this transmission of message `tag` must carry.
    engine::Sequence transmit(std::uint32_t tag, const Limits& limits, engine::TimePoint now) {
        auto sent = std::ranges::find(unacked_, tag, &Sent::tag);
        if (sent == unacked_.end()) sent = unacked_.insert(sent, {tag, {id_, next_number_++, 0}, limits});
        sent->sequence.previous =
            sent == unacked_.begin() ? acked_number() : std::prev(sent)->sequence.number;
        if (!resend_at_) resend_at_ = now + interval();
        return {id_, sent->sequence.number, sent == unacked_.begin() ? 0 : sent->sequence.previous};
    }

    void order_ack(std::uint64_t id, std::uint32_t number, engine::TimePoint now) {
        const bool is_of_last_ack = last_ack_ && last_ack_->id == id;
        const bool is_current = has_begun() && id == id_;
        if (!is_current && !is_of_last_ack) return;
        last_ack_time_ = now;
        if (is_of_last_ack && number == last_ack_->number) ++last_ack_count_;
        if (!is_current || number <= acked_number()) return;

        last_ack_ = {id, number, number - 1};
        last_ack_count_ = 1;
        for (; !unacked_.empty() && unacked_.front().sequence.number <= number;
             unacked_.erase(unacked_.begin())) {
            const Sent& sent = unacked_.front();
            if (sent.limits.give_up_at && !sent.has_final_ack) unread_.push_back(sent);
        }
        resend_at_ = now + interval();
        if (!unacked_.empty()) return;
        stop_resending();
        next_number_ = 1;
    }

    /// The receiver has dropped this message for want of one before it.
    void note_gap(const engine::Sequence& dropped, engine::TimePoint now) {
        if (!has_begun() || dropped.id != id_) return;
        given_up_ += std::erase_if(unacked_, [&](const Sent& sent) {
            return sent.sequence.number <= dropped.number && sent.limits.reach_by <= now;
        });
        if (unacked_.empty()) stop_resending();
    }

    /// Returns the tag of the message whose outcome this settles, if the sender was waiting to hear.
    std::optional<std::uint32_t> final_ack(std::uint64_t id, std::uint32_t number, engine::TimePoint now) {
        const auto is_meant = [&](const Sent& sent) {
            return sent.sequence.id == id && sent.sequence.number == number;
        };
        if (const auto sent = std::ranges::find_if(unread_, is_meant); sent != unread_.end()) {
            const std::uint32_t tag = sent->tag;
            unread_.erase(sent);
            return tag;
        }
        const auto sent = std::ranges::find_if(unacked_, is_meant);
        if (sent == unacked_.end() || !sent->limits.give_up_at) return std::nullopt;
        sent->has_final_ack = true;
        const std::uint32_t tag = sent->tag;
        advance_to(now);
        return tag;
    }

    void advance_to(engine::TimePoint now) {
        const auto has_expired = [&](const Sent& sent) {
            return sent.limits.reach_by + (sent.has_final_ack ? std::chrono::seconds{0} : grace) <= now;
        };
        for (const Sent& sent : unacked_) {
            if (has_expired(sent)) ++(sent.has_final_ack ? expired_after_final_ack_ : given_up_);
        }
        std::erase_if(unacked_, has_expired);
        std::erase_if(unread_, [&](const Sent& sent) { return *sent.limits.give_up_at <= now; });
        if (unacked_.empty()) stop_resending();
        if (resend_at_ && *resend_at_ <= now) {
            ++resend_count_;
            resend_at_ = now + interval();
        }
    }

    /// Whether a message is past its limit, and may yet be acknowledged.
    [[nodiscard]] bool is_in_grace(engine::TimePoint now) const {
        return std::ranges::any_of(unacked_, [&](const Sent& sent) { return sent.limits.reach_by <= now; });
    }

    /// Transmitted messages that expired before the sender heard of their arrival.
    [[nodiscard]] std::uint64_t given_up() const { return given_up_; }
    [[nodiscard]] std::uint64_t expired_after_final_ack() const { return expired_after_final_ack_; }

    [[nodiscard]] engine::SendInfo figures() const {
        engine::SendInfo info;
        if (!started_) return info;
        if (!unacked_.empty()) {
            info.first_non_ack = unacked_.front().sequence;
            info.last_non_ack = unacked_.back().sequence;
        }
        info.last_ack = last_ack_;
        if (last_ack_) info.last_ack_count = last_ack_count_;
        info.last_ack_time = last_ack_time_;
        info.next_seq = {id_, next_number_, next_number_ - 1};
        info.no_ack_count = static_cast<std::uint32_t>(unacked_.size());
        info.no_read_count = static_cast<std::uint32_t>(unread_.size());
        info.resend_interval = static_cast<std::uint32_t>(interval().count());
        info.resend_time = resend_at_;
        info.resend_count = resend_count_;
        return info;
    }

private:
    struct Sent {
        std::uint32_t tag = 0;
        engine::Sequence sequence;
        Limits limits;
        bool has_final_ack = false;
    };

    [[nodiscard]] std::uint32_t acked_number() const {
        return last_ack_ && last_ack_->id == id_ ? last_ack_->number : 0;
    }

    /// [MS-MQQB] note 24.
    [[nodiscard]] std::chrono::seconds interval() const {
        constexpr std::array waits{30, 300, 1800, 21600};
        return std::chrono::seconds{waits[std::min<std::size_t>(resend_count_ / 3, 3)]};
    }

    void stop_resending() {
        resend_at_.reset();
        resend_count_ = 0;
    }

    bool started_ = false;
    std::uint64_t id_ = 0;
    std::uint32_t next_number_ = 1;
    std::vector<Sent> unacked_;
    std::vector<Sent> unread_;
    std::optional<engine::Sequence> last_ack_;
    std::uint32_t last_ack_count_ = 0;
    std::optional<engine::TimePoint> last_ack_time_;
    std::optional<engine::TimePoint> resend_at_;
    std::uint32_t resend_count_ = 0;
    std::uint64_t given_up_ = 0;
    std::uint64_t expired_after_final_ack_ = 0;
};

}  // namespace mqport::test
