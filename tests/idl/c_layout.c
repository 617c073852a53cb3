#define COBJMACROS
#include "c_layout.h"

#include <stddef.h>

int slot_in_c(const char* qualified_name) {
    static const struct {
        const char* name;
        size_t offset;
    } methods[] = {
#define LIST_METHOD(Interface, method, types) {#Interface "::" #method, offsetof(Interface##Vtbl, method)},
#include <declarations.inc>
    };
    for (size_t i = 0; i < sizeof methods / sizeof methods[0]; ++i) {
        if (strcmp(methods[i].name, qualified_name) == 0) return (int)(methods[i].offset / sizeof(void*));
    }
    return -1;
}

HRESULT count_from_c(IMSMQCollection* collection, UINT* type_infos, LONG* count) {
    const HRESULT result = IMSMQCollection_GetTypeInfoCount(collection, type_infos);
    return FAILED(result) ? result : IMSMQCollection_get_Count(collection, count);
}
