// Code that uses mqoai.h and ATL, in the same program and the same file as the #import wrappers.
#define INITGUID
#include <AtlBase.h>
#include <MqOai.h>

#include <cstdio>
#include <iostream>

#include "crt_forms.h"
#import "mqoa.dll"

namespace {

void check_cpp_crt() {
    char a[8];
    WCHAR w[8];
    FORM(strcpy_s(a, "a") == 0 && strcat_s(a, "b") == 0 && IS(a, "ab") && _itoa_s(5, a, 10) == 0 &&
         IS(a, "5"));
    FORM(wcsncpy_s(w, L"123456789", _TRUNCATE) == STRUNCATE && WIS(w, L"1234567"));
    FORM(swprintf_s(w, L"%s", CComBSTR("atl")) == 3 && WIS(w, L"atl"));
    FORM(_snprintf_s(a, _TRUNCATE, "%lu", INFINITE) == -1 && IS(a, "4294967"));
    FORM(std::snprintf(a, 8, "%S", L"std") == 3 && ::sprintf(a + 3, "%S", L"!") == 1 && IS(a, "std!"));
    FORM(std::to_wstring(5000000000L) == L"5000000000");
    REFUSED(sprintf_s(a, "%s", "12345678") == -1);
    // check.sh reads these.
    std::wcout << L"wcout é" << L'\xD83D' << L"\xDE00, ";
    std::cout << "cout, ";
    wprintf(L"%s, ", L"wprintf");
    printf("%S\n", L"printf");
}

ULONG references(IUnknown* object) {
    object->AddRef();
    return object->Release();
}

void check_atl(IUnknown* unknown) {
    const ULONG before = references(unknown);
    {
        CComQIPtr<IMSMQMessage3> message(unknown);
        CComQIPtr<IMSMQMessage, &IID_IMSMQMessage> first = message;
        CComQIPtr<IMSMQQueue> queue;
        CComPtr<IMSMQMessage2> second;
        FORM(message != NULL && first.IsEqualObject(message) && !queue && !second.IsEqualObject(first));
        FORM((queue = unknown, queue == NULL));
        FORM((first = NULL, !first));
        FORM((first = message, first));
        FORM((second = message, second.p != NULL));
        FORM((second.Release(), message.QueryInterface(&second) == S_OK));
        FORM(references(unknown) == before + 3);
        FORM(queue.CoCreateInstance(L"No.Such") == CO_E_CLASSSTRING);

        CComBSTR label;
        CComVariant body;
        long priority = 0;
        FORM(label == NULL && !label && label.Length() == 0);
        FORM(message->get_Label(&label) == S_OK && label == L"shared" && label == "shared" && label != L"s");
        FORM(MSMQ::IMSMQMessage3Ptr(unknown)->Label == label.m_str);
        FORM((label += "!", label.Append(L"?") == S_OK && label == CComBSTR("shared!?") && label < L"t"));
        FORM((label = L"x", label.Length() == 1 && CComBSTR(2, L"abc") == L"ab"));
        FORM(!CComBSTR(0L) && CComBSTR(3).Length() == 3);
        FORM(CComBSTR(IID_IUnknown) == L"{00000000-0000-0000-C000-000000000046}");
        FORM(message->get_Priority(&priority) == S_OK && priority == 3);
        FORM(message->put_Body(CComVariant(12L)) == S_OK && message->get_Body(&body) == S_OK && body == 12);
        FORM(body.vt == VT_I4 && body.ChangeType(VT_BSTR) == S_OK && WIS(body.bstrVal, L"12"));
        FORM((body = label, body == L"x" && body != "y"));
        FORM((body = true, body.vt == VT_BOOL && body.boolVal == VARIANT_TRUE));
        FORM((body = message, body.vt == VT_DISPATCH));
        FORM(CComVariant(DISP_E_PARAMNOTFOUND, VT_ERROR) == vtMissing &&
             CComVariant(MQ_SEND_ACCESS).vt == VT_I4);
    }
    FORM(references(unknown) == before);
}

// A smart pointer's name means the wrapper, and the rest is what both headers declare.
void check_shared_names() {
    using namespace MSMQ;
    const IMSMQMessagePtr by_name(CLSID_MSMQMessage), by_class(__uuidof(MSMQMessage));
    FORM(by_name->Priority == by_class->GetPriority());
}

}  // namespace

void check_raw_forms(IUnknown* message) {
    check_crt_forms();
    check_cpp_crt();
    check_atl(message);
    check_shared_names();
}
