#include <mqport/catch.hpp>

#include "c_layout.h"
#include "fakes.hpp"

namespace fakes {
namespace {

template <class Pointer>
concept CountTakes = requires(IMSMQCollection* collection, Pointer out) { collection->get_Count(out); };

static_assert(CountTakes<LONG*> && CountTakes<long*> && CountTakes<std::nullptr_t>);
static_assert(!CountTakes<short*> && !CountTakes<long long*> && !CountTakes<unsigned long*>);
static_assert(sizeof(IMSMQMessage4) == sizeof(void*));
static_assert(std::is_same_v<decltype(MQ_ERROR_QUEUE_NOT_FOUND), HRESULT> &&
              FAILED(MQ_ERROR_QUEUE_NOT_FOUND));
static_assert(LONG_LIVED == -2L && LONG_LIVED == LONG{-2} && LONG_LIVED == DWORD{0xFFFFFFFE});
static_assert(LONG_LIVED != INFINITE);

TEST_CASE("A long receives a LONG with its sign, and a null pointer reaches the method", "[header]") {
    const IMSMQCollectionPtr collection{mqport::make<Collection>()->identity()};
    long count = 0x1234567800000000;
    CHECK_OK(collection->get_Count(&count));
    CHECK(count == -1);
    CHECK_HR(collection->get_Count(static_cast<long*>(nullptr)), E_INVALIDARG);
    CHECK_HR(collection->get_Count(NULL), E_INVALIDARG);
}

TEST_CASE("C calls a C++ object", "[header]") {
    UINT type_infos = 99;
    LONG count = 99;
    CHECK_OK(count_from_c(mqport::make<Collection>()->identity(), &type_infos, &count));
    CHECK(type_infos == 0);
    CHECK(count == -1);
}

}  // namespace
}  // namespace fakes
