// Queries of the directory.
#include <mqport/handles.hpp>

#include "queue_properties.hpp"

namespace mqport::capi {
namespace {

struct OpenQuery {
    std::vector<const QueueProperty*> columns;
    std::vector<engine::QueueDescription> queues;
    std::mutex mutex;
    std::size_t next = 0;
};

template <class Element>
std::span<const Element> elements_of(const Element* first, ULONG count, const char* structure,
                                     HRESULT if_null) {
    if (first == nullptr && count != 0)
        fail(if_null, "The {} has a count of {} and a null array. Set the array.", structure, count);
    require_few_enough(count, structure);
    return {first, count};
}

std::vector<const QueueProperty*> columns_in(const MQCOLUMNSET* set) {
    if (set == nullptr || set->cCol == 0) {
        fail(MQ_ERROR_ILLEGAL_MQCOLUMNS,
             "The query has no columns. Name the properties that it is to return.");
    }
    std::vector<const QueueProperty*> columns;
    for (const PROPID id : elements_of(set->aCol, set->cCol, "MQCOLUMNSET", MQ_ERROR_ILLEGAL_MQCOLUMNS)) {
        const QueueProperty* column = find_property(queue_properties(), id);
        if (column == nullptr)
            fail(MQ_ERROR_ILLEGAL_PROPID, "{} is not a column. Use a PROPID_Q_ value.", id);
        if (column->get == nullptr) fail_unsupported(*column);
        columns.push_back(column);
    }
    return columns;
}

const QueueProperty& comparable_property(PROPID id, HRESULT otherwise) {
    const QueueProperty* property = find_property(queue_properties(), id);
    if (property == nullptr || !property->key) {
        fail(otherwise,
             "Queues cannot be compared by property {}. Use a PROPID_Q_ value other than PATHNAME_DNS and "
             "ADS_PATH.",
             id);
    }
    return *property;
}

engine::Relation relation_of(ULONG relation) {
    switch (relation) {
        case PRLT: return engine::Relation::less;
        case PRLE: return engine::Relation::less_or_equal;
        case PRGT: return engine::Relation::greater;
        case PRGE: return engine::Relation::greater_or_equal;
        case PREQ: return engine::Relation::equal;
        case PRNE: return engine::Relation::not_equal;
        default:
            fail(MQ_ERROR_ILLEGAL_RELATION, "{} is not a relation. Use PRLT, PRLE, PRGT, PRGE, PREQ or PRNE.",
                 relation);
    }
}

engine::QueryValue operand_of(const QueueProperty& property, const PROPVARIANT& value) {
    const Input operand{property, value};
    if (property.type == VT_LPWSTR) return operand.text();
    if (property.type == VT_CLSID) return operand.guid();
    return operand.number();
}

std::vector<engine::Restriction> restrictions_in(const MQRESTRICTION* set) {
    std::vector<engine::Restriction> restrictions;
    if (set == nullptr) return restrictions;
    for (const auto& each :
         elements_of(set->paPropRes, set->cRes, "MQRESTRICTION", MQ_ERROR_INVALID_PARAMETER)) {
        const QueueProperty& property = comparable_property(each.prop, MQ_ERROR_ILLEGAL_RESTRICTION_PROPID);
        const engine::Relation relation = relation_of(each.rel);
        restrictions.push_back({*property.key, relation, operand_of(property, each.prval)});
    }
    return restrictions;
}

std::vector<engine::SortKey> order_in(const MQSORTSET* set) {
    std::vector<engine::SortKey> order;
    if (set == nullptr) return order;
    for (const MQSORTKEY& each : elements_of(set->aCol, set->cCol, "MQSORTSET", MQ_ERROR_ILLEGAL_SORT)) {
        const QueueProperty& property = comparable_property(each.propColumn, MQ_ERROR_ILLEGAL_SORT_PROPID);
        if (each.dwOrder > QUERY_SORTDESCEND) {
            fail(MQ_ERROR_ILLEGAL_SORT, "{} is not an order. Use QUERY_SORTASCEND or QUERY_SORTDESCEND.",
                 each.dwOrder);
        }
        if (std::ranges::count(order, *property.key, &engine::SortKey::property) != 0) {
            fail(MQ_ERROR_ILLEGAL_SORT, "The query sorts by {} twice. Name it once.", property.name);
        }
        order.push_back({*property.key, each.dwOrder == QUERY_SORTDESCEND});
    }
    return order;
}

}  // namespace
}  // namespace mqport::capi

using namespace mqport;
using namespace mqport::capi;

HRESULT MQLocateBegin(LPCWSTR context, MQRESTRICTION* restriction, MQCOLUMNSET* columns, MQSORTSET* sort,
                      PHANDLE query) noexcept {
    return boundary([&] {
        required(query, "the query handle") = nullptr;
        if (context != nullptr) fail(MQ_ERROR_ILLEGAL_CONTEXT, "A query has no context. Pass null.");
        auto opened = std::make_shared<OpenQuery>();
        opened->columns = columns_in(columns);
        const auto restrictions = restrictions_in(restriction);
        const auto order = order_in(sort);
        opened->queues = engine::find_public_queues(*this_computer(), restrictions, order);
        *query = handle_of(HandleTable::instance().add(std::move(opened)));
    });
}

HRESULT MQLocateNext(HANDLE query, DWORD* count, MQPROPVARIANT values[]) noexcept {
    return boundary([&] {
        const DWORD capacity = std::exchange(required(count, "the count"), 0);
        required(values, "the values");
        const auto opened = HandleTable::instance().find<OpenQuery>(number_of(query));
        if (!opened) fail_unknown_handle(query, "query", "MQLocateBegin");

        const std::lock_guard lock{opened->mutex};
        const std::size_t left = opened->queues.size() - opened->next;
        const std::size_t rows = std::min(left, capacity / opened->columns.size());
        if (rows == 0 && left != 0) {
            fail(MQ_ERROR_RESULT_BUFFER_TOO_SMALL,
                 "One queue has {} values, and there is room for {}. Pass a larger array and count.",
                 opened->columns.size(), capacity);
        }
        std::vector<OwnedValue> results;
        for (const engine::QueueDescription& queue : std::span{opened->queues}.subspan(opened->next, rows)) {
            for (const QueueProperty* column : opened->columns)
                results.emplace_back(column->type, column->get(queue));
        }
        std::ranges::transform(results, values, &OwnedValue::detach);
        opened->next += rows;
        *count = static_cast<DWORD>(results.size());
    });
}

HRESULT MQLocateEnd(HANDLE query) noexcept {
    return boundary([&] {
        if (!HandleTable::instance().remove<OpenQuery>(number_of(query)))
            fail_unknown_handle(query, "query", "MQLocateBegin");
    });
}
