// MSMQQuery and MSMQQueueInfos: [MC-MQAC] 3.13 and 3.14.
#include "lab.hpp"

namespace conformance {
namespace {

const std::string low_type = "{0000000F-0000-0000-0000-000000000000}";
const std::string high_type = "{F0000000-0000-0000-0000-000000000000}";

/// Public queues a, b and c, made ten seconds apart, and a private one that no query finds.
struct Directory : Lab {
    Directory() {
        create(orders, false, {{"Label", "Alpha"}});
        const QueueInfo first = publish("a", {{"Label", "Alpha"}, {"ServiceTypeGuid", high_type}});
        publish("b",
                {{"Label", "beta"}, {"ServiceTypeGuid", low_type}, {"MulticastAddress", "234.1.1.1:80"}});
        publish("c", {{"ServiceTypeGuid", high_type}});
        must(first->Update());
    }

    QueueInfo publish(const std::string& name, Properties properties) {
        QueueInfo info = path_info(".\\" + name, properties);
        must(info->Create(nullptr, nullptr));
        advance(10s);
        return info;
    }

    /// The last letter of each path, or the failure.
    static Value names_in(const Value& infos) {
        if (infos->vt != VT_DISPATCH) return infos;
        std::string names;
        for (Value info; (info = call(infos.object(), "Next")).object();)
            names += get(info.object(), "PathName").text().back();
        return names;
    }
    Value find(Properties criteria) const { return names_in(call(query, "LookupQueue", {}, criteria)); }

    const Ptr<IMSMQQuery4> query{L"MSMQ.MSMQQuery"};
};

}  // namespace

TEST_CASE_METHOD(Directory, "Each relation works on each kind of criterion") {
    // What REL_NOP to REL_GE find when the criterion is the value that queue b has.
    const struct {
        const char *name, *relation;
        Value value;
        std::array<const char*, 7> found;
    } cases[] = {
        {"Label", "RelLabel", "BETA", {"abc", "b", "ac", "ac", "", "abc", "b"}},
        {"ServiceTypeGuid", "RelServiceType", low_type, {"abc", "b", "ac", "", "ac", "b", "abc"}},
        {"CreateTime", "RelCreateTime", date_at(10s), {"abc", "b", "ac", "a", "c", "ab", "bc"}},
        {"ModifyTime", "RelModifyTime", date_at(10s), {"abc", "b", "ac", "", "ac", "b", "abc"}},
        {"MulticastAddress", "RelMulticastAddress", "234.1.1.1:80", {"abc", "b", "ac", "ac", "", "abc", "b"}},
    };
    for (const auto& [name, relation, value, found] : cases) {
        check_value(name, find({{name, value}}), "b");
        for (LONG number = REL_NOP; number <= REL_GE; ++number)
            check_value(relation + std::to_string(number), find({{name, value}, {relation, number}}),
                        found[number]);
        check_value(relation, find({{name, value}, {relation, 7}}), failure(MQ_ERROR_ILLEGAL_RELATION));
        check_value(name, find({{name, Bytes{1}}}), failure(E_INVALIDARG));
    }
}

TEST_CASE_METHOD(Directory, "Criteria combine, and an omitted one restricts nothing") {
    CHECK(find({}) == "abc");
    CHECK(find({{"Label", empty}, {"RelLabel", REL_NEQ}, {"CreateTime", null}}) == "abc");
    CHECK(find({{"ServiceTypeGuid", high_type}}) == "ac");
    CHECK(find({{"ServiceTypeGuid", high_type}, {"Label", "alpha"}}) == "a");
    CHECK(find({{"Label", ""}}) == "c");
    CHECK(find({{"MulticastAddress", ""}}) == "ac");
    CHECK(find({{"QueueGuid", get(path_info(".\\c"), "QueueGuid")}}) == "c");
    CHECK(find({{"QueueGuid", "c"}}) == failure(MQ_ERROR_ILLEGAL_PROPERTY_VALUE));
    CHECK(find({{"CreateTime", "1/1/2020"}, {"RelCreateTime", REL_GT}}) == "abc");
    CHECK(find({{"CreateTime", real(1e9)}}) == failure(E_INVALIDARG));
}

TEST_CASE_METHOD(Directory, "Every version of the query passes on its arguments") {
    const auto check_version = [&](IDispatch* version, const std::string& method) {
        const Value infos =
            call(version, method,
                 {omitted, low_type, "zulu", date_at(0s), date_at(20s), REL_NEQ, REL_LT, REL_GT, REL_LE});
        check_value(method, names_in(infos), "c");
    };
    check_version(Ptr<IMSMQQuery>{query}, "LookupQueue");
    check_version(Ptr<IMSMQQuery2>{query}, "LookupQueue");
    for (const char* method : {"LookupQueue", "LookupQueue_v2"}) {
        check_version(Ptr<IMSMQQuery3>{query}, method);
        check_version(query, method);
    }
}

TEST_CASE_METHOD(Directory, "The result is a snapshot of queues that can be opened") {
    const Value infos = call(query, "LookupQueue");
    must(path_info(".\\c")->Delete());
    CHECK(names_in(infos) == "abc");
    CHECK(call(infos.object(), "Next") == nothing);
    REQUIRE(call(infos.object(), "Reset") == empty);
    const QueueInfo first{call(infos.object(), "Next").object()};
    expect(first, {{"Label", "Alpha"},
                   {"FormatName", get(path_info(".\\a"), "FormatName")},
                   {"ModifyTime", date_at(30s)}});
    CHECK(call(first, "Open", {MQ_SEND_ACCESS, MQ_DENY_NONE})->vt == VT_DISPATCH);
    REQUIRE_OK(first->Delete());
    CHECK(find({}) == "b");
    expect(Ptr<IDispatch>{L"MSMQ.MSMQQueueInfos"},
           {{"Next", failure(OLE_E_BLANK)}, {"Reset", failure(OLE_E_BLANK)}});
}

}  // namespace conformance
