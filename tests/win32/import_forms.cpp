// What clients do with the #import wrappers. Each form means the same with either kind of property.
#include <atlbase.h>

#include <sstream>
#include <string>

#import <mqoa.tlb>
#include "form.h"

// As a handle is cast.
#pragma GCC diagnostic ignored "-Wint-to-pointer-cast"

using namespace MSMQ;

void check_raw_forms(IUnknown* message);
void check_atl_forms();

#define FAILS(code, ...) FORM(failure_of([&] { __VA_ARGS__; }).Error() == (code))

namespace {

template <class Body>
_com_error failure_of(Body body) {
    try {
        body();
        return {S_OK};
    } catch (const _com_error& error) {
        return error;
    }
}

// As a test macro takes its operands.
template <class Left, class Right>
bool same(const Left& left, const Right& right) {
    return left == right;
}

void check_numbers(const IMSMQMessage3Ptr& m) {
    char a[32];
    FORM((m->Priority = 5, m->Priority == 5 && m->GetPriority() == 5 && 4 < m->Priority));
    FORM((m->PutPriority(1), m->Priority += 3, m->Priority++, --m->Priority, m->Priority * 2 + 1 == 9));
    FORM((m->Journal = MQMSG_JOURNAL, m->Journal |= MQMSG_DEADLETTER, m->Journal & MQMSG_JOURNAL));
    FORM((m->AppSpecific = m->Priority, m->AppSpecific == m->Priority && (long)m->AppSpecific == 4));
    FORM((m->AppSpecific = 0xFFFFFFFF, (DWORD)m->AppSpecific == 0xFFFFFFFF && m->AppSpecific == -1L));
    FORM((m->MaxTimeToReceive = INFINITE, m->MaxTimeToReceive == INFINITE && INFINITE != m->Priority));
    FORM(m->Delivery == MSMQ::MQMSG_DELIVERY_EXPRESS && !m->Delivery);
    FORM(sprintf_s(a, "%ld %d", m->Priority, m->Body.vt) > 0 && a == std::string("4 0"));
    FORM(_variant_t(m->Priority).vt == VT_I4 && _bstr_t(m->Priority) == L"4");
    FAILS(MSMQ::MQ_ERROR_ILLEGAL_PROPERTY_VALUE, m->Priority = 8);
    FORM((MQMSGJOURNAL)m->Journal == 3 && static_cast<MQMSGDELIVERY>(m->Delivery) == MQMSG_DELIVERY_EXPRESS);
    FORM((HANDLE)m->Priority == (HANDLE)4 && (VARENUM)m->Body.vt == VT_EMPTY);
    FORM(same(m->Priority, 4) && !same(5, m->Priority) && !same(m->Priority, m->Journal));
    long priority = 0;
    FORM(m->get_Priority(&priority) == S_OK && priority == 4 && m->put_Priority(8) < 0);
    switch (m->Priority) {
        case 4: break;
        default: FORM(false);
    }
    switch (MQ_ERROR_QUEUE_NOT_FOUND) {
        case 0xC00E0003: break;  // NOLINT(bugprone-narrowing-conversions): the form under test.
        default: FORM(false);
    }
}

// Reads enough to push out a value that was not kept for the whole statement.
bool survives_many_reads(const WCHAR* text, IMSMQMessage3* m) {
    for (int i = 0; i < 100; ++i) (void)(WCHAR*)m->Label;
    return wcscmp(text, m->Label) == 0;
}

void check_text(const IMSMQMessage3Ptr& m) {
    IMSMQMessage3Ptr other(__uuidof(MSMQMessage));
    std::ostringstream out;
    _bstr_t text = m->Label;
    FORM((m->Label = "é", m->Label == _bstr_t(L"é") && m->Label == L"é" && "e" != m->Label));
    FORM((text = m->Label, text == m->Label && _bstr_t(m->Label).length() == 1 && m->Label.length() == 1));
    FORM(strcmp((char*)m->Label, "é") == 0 && wcscmp(m->Label, L"é") == 0 && *m->Label.GetBSTR() == L'é');
    FORM(survives_many_reads(m->Label, m));
    FORM((other->Label = m->Label, other->Label == m->Label));
    FORM((m->Label = "<" + m->Label + L">" + other->Label, m->GetLabel() == L"<é>é"));
    FORM(text + other->Label == L"éé" && std::wstring(other->Label) == L"é");
    FORM((out << other->Label << other->Priority, out.str() == "é3"));
    FORM((m->SoapHeader = L"<h/>", m->Body = other->Label, m->Body.vt == VT_BSTR));
    FORM(strcmp((char*)(_bstr_t)m->Body, "é") == 0 && wcscmp(m->Body.bstrVal, L"é") == 0);
    FORM(memcmp((char*)m->Body.bstrVal, L"é", sizeof L"é") == 0 && *(LPCWSTR)m->Body.bstrVal == L'é');
    FORM(same(other->Label, L"é") && same(m->Body, _variant_t("é")) && same(m->Body.vt, VT_BSTR));
    FORM((text = m->Body, other->Label = m->Body, text == other->Label));
    FORM((m->Body = 7L, (long)m->Body == 7 && m->Body.lVal == 7 && m->Body == _variant_t(7L)));
    _variant_t body = m->Body;
    CComVariant atl_body = m->Body;
    const double real = m->Body;
    FORM(body.lVal == 7 && atl_body.lVal == 7 && real == 7);
    FORM((other->Body = m->Body, VariantChangeType(&body, &other->Body, 0, VT_BSTR) == S_OK && body == L"7"));
    FORM(m->CorrelationId.parray->rgsabound[0].cElements == 20);
}

void check_queues(const IMSMQMessage3Ptr& m) {
    IMSMQQueueInfo3Ptr info;
    FORM(info.CreateInstance(CLSID_MSMQQueueInfo) == S_OK);
    info->PathName = L".\\private$\\forms";
    const _com_error error = failure_of([&] { info->Open(MQ_SEND_ACCESS, MQ_DENY_NONE); });
    FORM(error.Error() == MQ_ERROR_QUEUE_NOT_FOUND && strstr((LPCSTR)error.Description(), "forms"));
    FORM(info->raw_Delete() == MQ_ERROR_QUEUE_NOT_FOUND && info->Create(&_variant_t(true)) == S_OK);

    FORM(m->ResponseQueueInfo == NULL && !m->ResponseQueueInfo);
    FORM(same(m->ResponseQueueInfo, NULL) && !same(m, 0));
    FAILS(E_POINTER, m->ResponseQueueInfo->Refresh());
    FORM((m->ResponseQueueInfo = info, m->AdminQueueInfo = m->ResponseQueueInfo, m->AdminQueueInfo != NULL));
    FORM((m->AdminQueueInfo = NULL, m->GetAdminQueueInfo() == NULL));
    FORM(m->ResponseQueueInfo->FormatName == info->FormatName);
    const IMSMQQueueInfoPtr first_version = m->ResponseQueueInfo;
    FORM(first_version->IsTransactional);

    const IMSMQQueuePtr outgoing = m->ResponseQueueInfo->Open(MQ_SEND_ACCESS, MQ_DENY_NONE);
    const IMSMQTransactionPtr transaction =
        IMSMQTransactionDispenserPtr("MSMQ.MSMQTransactionDispenser")->BeginTransaction();
    FORM(m->Send(outgoing, &_variant_t((IDispatch*)transaction)) == S_OK && transaction->Commit() == S_OK);
    FORM(m->Send(outgoing, &_variant_t(MQ_SINGLE_MESSAGE)) == S_OK);

    const CComPtr<IMSMQQueue3> incoming(info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE));
    FORM(incoming->IsOpen2 == VARIANT_TRUE && incoming->QueueInfo->FormatName == info->FormatName);
    const IMSMQMessage3Ptr peeked = incoming->Peek();
    FORM(incoming->ReceiveByLookupId(peeked->LookupId)->Label == m->Label);
    FORM(incoming->Receive(NULL, NULL, NULL, &_variant_t(0L))->Body == m->Body);
    FORM(incoming->Receive(&vtMissing, &vtMissing, &vtMissing, &_variant_t(0L)) == NULL);

    const IMSMQManagementPtr management(__uuidof(MSMQ::MSMQManagement));
    FORM(management->Init(&vtMissing, &_variant_t(info->PathName)) == S_OK);
    const IMSMQQueueManagementPtr derived = management;
    FORM(derived->MessageCount == 0 && derived->JournalMessageCount == 0);
    FORM(_wcsicmp(IMSMQApplication3Ptr("MSMQ.MSMQApplication")->Machine, L"ported") == 0);
    FORM(incoming->Close() == S_OK && info->Delete() == S_OK);
}

struct Sink : _DMSMQEventEvents {
    int own_member = 7;
    STDMETHODIMP QueryInterface(REFIID, void**) override { return E_NOINTERFACE; }
    STDMETHODIMP_(ULONG) AddRef() override { return 1; }
    STDMETHODIMP_(ULONG) Release() override { return 1; }
    STDMETHODIMP GetTypeInfoCount(UINT*) override { return E_NOTIMPL; }
    STDMETHODIMP GetTypeInfo(UINT, LCID, ITypeInfo**) override { return E_NOTIMPL; }
    STDMETHODIMP GetIDsOfNames(REFIID, LPOLESTR*, UINT, LCID, DISPID*) override { return E_NOTIMPL; }
    STDMETHODIMP Invoke(DISPID id, REFIID, LCID, WORD, DISPPARAMS* given, VARIANT*, EXCEPINFO*,
                        UINT*) override {
        return id == 1 && given->rgvarg[0].lVal == 2 && given->rgvarg[2].vt == VT_DISPATCH ? S_OK : E_FAIL;
    }
};

}  // namespace

void check_cpp_forms() {
    try {
        const IMSMQMessage3Ptr message("MSMQ.MSMQMessage");
        message->Label = L"shared";
        check_raw_forms(message);
        const IMSMQMessage3Ptr m(__uuidof(MSMQMessage));
        check_numbers(m);
        check_text(m);
        check_queues(m);
        check_atl_forms();
        Sink sink;
        FORM(sink.ArrivedError(m, 1, 2) == S_OK && __uuidof(_DMSMQEventEvents) == DIID__DMSMQEventEvents);
        FORM(CComPtr<Sink>(&sink)->own_member == 7);
        FAILS(E_FAIL, sink.Arrived(m, 2));
    } catch (const _com_error& error) {
        check_form(0, error.Description().length() ? (const char*)error.Description() : error.ErrorMessage(),
                   __FILE__, __LINE__);
    }
}
