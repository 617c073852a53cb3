#include "postgres/postgres_store.hpp"

#include <fmt/format.h>

#include <shared_mutex>

#include "postgres/listener.hpp"
#include "postgres/unit.hpp"

namespace mqport::store::postgres {
namespace {

using engine::Errc;

enum class Owner { alive, lapsed, either };

class PostgresStore final : public engine::Store {
public:
    explicit PostgresStore(std::string_view url) : server_{url} {
        // So that a store which cannot be used is refused as it is opened.
        run([](engine::Unit&) {});
    }

    void join(const std::function<void(engine::Unit&)>& enrol) override {
        run(enrol);
        enrol_ = enrol;
    }

    void listen(std::function<void(engine::QueueId)> listener) override {
        listener_.listen(std::move(listener));
    }
    void watch(engine::QueueId queue) override { listener_.watch(queue); }
    void unwatch(engine::QueueId queue) noexcept override { listener_.unwatch(queue); }

private:
    void run_unit(engine::FunctionRef<void(engine::Unit&)> body, const engine::Intent& intent) override {
        for (;;) {
            if (const std::shared_lock lock{owner_mutex_};
                run_if(enrol_ ? Owner::alive : Owner::either, body, intent))
                return;
            // Becoming a new owner ends the old one's connections, so their units finish first.
            const std::lock_guard lock{owner_mutex_};
            run_if(Owner::lapsed, enrol_, {});
        }
    }

    /// Returns false, having done nothing, if this process's owner is not as `wanted`.
    bool run_if(Owner wanted, engine::FunctionRef<void(engine::Unit&)> body, const engine::Intent& intent) {
        for (Locks locks;;) {
            try {
                Pool::Lease lease{pool_};
                if (wanted == (lease.is_owner_alive() ? Owner::lapsed : Owner::alive)) return false;
                PostgresUnit unit{lease, server_.address.schema, locks};
                unit.fetch_ahead(intent);
                body(unit);
                unit.commit();
                return true;
            } catch (const LockWasBusy&) {
                continue;
            } catch (const CommitWasUnanswered&) {
                throw engine::UnansweredCommit{
                    about("was lost during a commit, so the outcome of this call is unknown. Check the queue "
                          "before repeating it")};
            } catch (const CommitWasUnreplicated&) {
                throw engine::UnansweredCommit{about(
                    "stopped waiting for its synchronous standby, so the outcome of this call is unknown: "
                    "it stands unless the standby takes over. Check the queue before repeating it")};
            } catch (const ServerError& error) {
                // Timers are removed without a lock, so two units can, rarely, wait for each other's rows.
                if (error.state != "40P01") throw translated(error);
            }
        }
    }

    [[nodiscard]] std::string about(std::string_view predicate) const {
        return fmt::format("The store {} {}.", server_.address.description, predicate);
    }

    // PostgreSQL's manual, appendix A.
    [[nodiscard]] engine::Error translated(const ServerError& error) const {
        const auto sentence = [&](std::string_view problem, std::string_view remedy) {
            return about(fmt::format("{}: {}. {}", problem, error.what(), remedy));
        };
        if (error.state.starts_with("53"))
            return {Errc::insufficient_resources, sentence("has no room", "Free some, then try again")};
        if (error.state.starts_with("58") || error.state.starts_with("XX"))
            return {Errc::message_storage_failed, sentence("failed", "Check the server's log")};
        if (error.state == "42P01")
            return {Errc::service_not_available,
                    sentence("was deleted or migrated while in use", "Start the program again")};
        return {Errc::service_not_available,
                sentence("cannot be used", "Correct that; each call tries again")};
    }

    std::function<void(engine::Unit&)> enrol_;
    std::shared_mutex owner_mutex_;
    Server server_;
    Pool pool_{server_};
    Listener listener_{server_};
};

}  // namespace
}  // namespace mqport::store::postgres

std::unique_ptr<mqport::engine::Store> mqport::store::open_postgres_store(std::string_view url) {
    return std::make_unique<postgres::PostgresStore>(url);
}
