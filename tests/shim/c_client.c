/* The plain headers are valid C, and a C vtable reaches a C++ object in the shared library. */
#include <stdio.h>
#include <windows.h>

static int failures;

static void expect(int holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    ++failures;
}
#define EXPECT(condition) expect((condition), #condition)

static void convert_a_variant(void) {
    VARIANT value;
    VariantInit(&value);
    V_VT(&value) = VT_BSTR;
    V_BSTR(&value) = SysAllocString(OLESTR("42"));
    EXPECT(VariantChangeType(&value, &value, 0, VT_I4) == S_OK);
    EXPECT(V_VT(&value) == VT_I4 && V_I4(&value) == 42);
}

static void call_through_vtables(void) {
    ICreateErrorInfo* writer = NULL;
    IErrorInfo* reader = NULL;
    GUID guid = GUID_NULL;
    EXPECT(CreateErrorInfo(&writer) == S_OK);
    if (!writer) return;
    EXPECT(writer->lpVtbl->SetGUID(writer, &IID_ITransaction) == S_OK);
    EXPECT(writer->lpVtbl->QueryInterface(writer, &IID_IErrorInfo, (void**)&reader) == S_OK);
    EXPECT(writer->lpVtbl->Release(writer) == 1);
    if (!reader) return;
    EXPECT(reader->lpVtbl->GetGUID(reader, &guid) == S_OK);
    EXPECT(IsEqualIID(&guid, &IID_ITransaction));
    EXPECT(reader->lpVtbl->Release(reader) == 0);
}

int main(void) {
    EXPECT(CoInitialize(NULL) == S_OK);
    EXPECT(offsetof(ITransactionVtbl, Commit) == 3 * sizeof(void*));
    EXPECT(offsetof(IDispatchVtbl, Invoke) == 6 * sizeof(void*));
    convert_a_variant();
    call_through_vtables();
    CoUninitialize();
    return failures != 0;
}
