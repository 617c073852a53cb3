#include "storage/shared_names.hpp"

#include <boost/uuid/name_generator_sha1.hpp>

namespace mqport::engine {
namespace {

Key names_key(const Guid& hash) { return {Table::shared_names, 0, 0, key_part(hash)}; }
Key reference_count_key(const Guid& hash) { return {Table::shared_names, 1, 0, key_part(hash)}; }

Guid hash_in(TextView reference) {
    const auto hash = Guid::parse(reference.substr(1));
    if (!hash) Decoder::damaged();
    return *hash;
}

Guid hash_of(UnitOfWork& work, const Text& names) {
    // A unit that sends to a list may meet it again in each acknowledgment, and comparing is far quicker.
    if (work.name_references.size() == 1) {
        const Guid& known = work.name_references.begin()->first;
        if (work.load<Text>(names_key(known)) == names) return known;
    }
    const boost::uuids::name_generator_sha1 hasher{{}};
    Guid hash;
    std::ranges::copy(hasher(names.data(), names.size() * sizeof(char16_t)), hash.bytes.begin());
    return hash;
}

}  // namespace

void share_names(UnitOfWork& work, Text& names) {
    if (names.size() <= longest_unshared) return;
    const Guid hash = hash_of(work, names);
    work.unit.lock_queue(whole_computer);
    if (work.name_references.try_emplace(hash).second && !work.unit.get(reference_count_key(hash)))
        work.save(names_key(hash), names);
    names = reference_mark + hash.text();
}

StoredMessage pack(UnitOfWork& work, const Message& message, const Envelope& envelope, std::size_t size) {
    if (std::max(message.destination.size(), message.response_destination.size()) <= longest_unshared)
        return {message, envelope, size};
    Message brief = message;
    share_names(work, brief.destination);
    share_names(work, brief.response_destination);
    return {brief, envelope, size};
}

Message unpack(UnitOfWork& work, const StoredMessage& stored) {
    Message message = stored.unpack();
    for (Text* names : {&message.destination, &message.response_destination}) {
        if (is_reference(*names)) *names = work.require<Text>(names_key(hash_in(*names)));
    }
    return message;
}

bool has_its_shared_names(Unit& unit, const Message& message) {
    const auto is_there = [&](TextView names) {
        if (!is_reference(names)) return true;
        const auto hash = Guid::parse(names.substr(1));
        return hash && unit.get(names_key(*hash));
    };
    return is_there(message.destination) && is_there(message.response_destination);
}

void count_references(UnitOfWork& work, const StoredMessage& stored, int change) {
    if (!stored.header.has_shared_names) return;
    const Message message = stored.unpack();
    for (const Text* names : {&message.destination, &message.response_destination}) {
        if (is_reference(*names)) work.name_references[hash_in(*names)] += change;
    }
}

void update_shared_names(UnitOfWork& work) {
    work.unit.lock_queue(whole_computer);
    for (const auto& [hash, change] : work.name_references) {
        const std::int64_t count = work.load<std::int64_t>(reference_count_key(hash)).value_or(0) + change;
        if (count > 0) {
            work.save(reference_count_key(hash), count);
        } else {
            work.unit.erase(reference_count_key(hash));
            work.unit.erase(names_key(hash));
        }
    }
}

}  // namespace mqport::engine
