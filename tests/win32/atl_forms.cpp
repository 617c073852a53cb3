// ATL's strings, arrays, locks and sinks, in a file that includes mqoai.h after the #import.
#define _DEBUG
#import "mqoa.dll"
// This comment keeps the order.
#include <ATLStr.h>
#include <AtlCom.h>
#include <SYS/TYPES.H>
#include <Sys/Stat.h>
#include <atlcoll.h>
#include <atlcomtime.h>
#include <atlfile.h>
#include <atlsafe.h>
#include <atlsync.h>
#include <mqoai.h>
#include <shlwapi.h>
#include <txdtc.h>
#include <xolehlp.h>

#include <hash_map>
#include <hash_set>
#include <map>

#include "form.h"

#define THROWS(code, ...) FORM(thrown_by([&] { __VA_ARGS__; }) == (code))

namespace {

template <class Body>
HRESULT thrown_by(Body body) {
    try {
        body();
        return S_OK;
    } catch (const CAtlException& error) {
        return error;
    }
}

void check_collections() {
    CAtlArray<CString> array;
    FORM(array.Add("a") == 0 && array.Append(array) == 1 && array.GetData()[1] == "a");
    FORM((array.InsertAt(3, "b", 2), array.RemoveAt(0, 2),
          array.GetCount() == 3 && array[0] == "" && array[2] == "b"));
    THROWS(E_INVALIDARG, array.RemoveAt(2, 2));

    CAtlList<int> list;
    POSITION at = list.InsertAfter(list.AddHead(1), 2);
    FORM(list.AddTail(3) == list.Find(3) && list.FindIndex(1) == at && !list.Find(1, at));
    FORM(list.GetPrev(at) == 2 && list.GetNext(at) == 1 && list.RemoveTail() == 3 && list.GetNext(at) == 2 &&
         !at);
    THROWS(E_FAIL, list.GetNext(at));

    CAtlMap<CString, int, CStringElementTraitsI<CString>> map;
    int value = 0;
    FORM((map.SetAt("b", 2), ++map["B"], map["a"] = 1,
          map.Lookup("b", value) && value == 3 && !map.Lookup("c")));
    at = map.GetStartPosition();
    FORM(map.GetNext(at)->m_key == "a" && map.RemoveKey("A") && map.GetNextValue(at) == 3 && !at);

    CSimpleMap<int, bool> simple;
    FORM(simple.Add(4, false) && simple.SetAt(4, true) && !simple.SetAt(5, true) && simple.Lookup(4));
    FORM(simple.Remove(4) && !simple.Remove(4) && simple.GetSize() == 0);
}

#ifdef __clang__
#pragma clang diagnostic ignored "-Wpragma-pack"
#endif
#include <pshpack2.h>
struct Packed {
    char tag;
    int value;
};
#include <poppack.h>
static_assert(sizeof(Packed) == 6);

void check_late_binding() {
    CComDispatchDriver info;
    CComVariant path{L".\\private$\\late"}, access{MQ_SEND_ACCESS}, share{MQ_DENY_NONE}, read, queue;
    FORM(info.Invoke0(L"Create") == E_INVALIDARG && info.CoCreateInstance(L"MSMQ.MSMQQueueInfo") == S_OK);
    FORM(info.PutPropertyByName(L"PathName", &path) == S_OK && info.Invoke0(L"Create") == S_OK);
    FORM(info.GetPropertyByName(L"PathName", &read) == S_OK && wcsstr(read.bstrVal, L"late"));
    FORM(info.Invoke2(L"Open", &access, &share, &queue) == S_OK && queue.vt == VT_DISPATCH);
    FORM(info.Invoke0(L"Missing") == DISP_E_UNKNOWNNAME && info.Invoke0(L"Delete") == S_OK);
}

void check_sync() {
    CEvent event(TRUE, FALSE);
    FORM(event.Set() && WaitForSingleObject(event, 0) == WAIT_OBJECT_0);
    FORM(event.Reset() && WaitForSingleObject(event, 0) == WAIT_TIMEOUT);
    CSemaphore semaphore(0, 1);
    FORM(semaphore.Release() && !semaphore.Release());
    CMutex mutex(FALSE);
    { const CMutexLock lock(mutex); }
    FORM(!mutex.Release());
    CCriticalSection section;
    FORM(section.TryEnter());
    section.Leave();
}

void check_hash_containers() {
    stdext::hash_map<CString, int> counts;
    FORM(++counts["a"] == 1 && ++counts["a"] == 2);
    const stdext::hash_set<int, stdext::hash_compare<int, std::greater<>>> numbers{1, 2, 2};
    FORM(numbers.size() == 2 && *numbers.begin() == 2);
}

void check_files() {
    struct Module : CAtlExeModuleT<Module> {
    } module;
    const CHandle set{CreateEvent(NULL, TRUE, TRUE, NULL)};
    FORM(module.Lock() == 1 && AtlWaitWithMessageLoop(set) && !AtlWaitWithMessageLoop(NULL));

    char path[MAX_PATH];
    FORM(PathCombine(path, "a", "/b") && IS(path, "/b") && PathRemoveFileSpec(path) && IS(path, "/"));
    FORM(!PathCombine(path, "a", CString('x', MAX_PATH - 2)) && IS(path, ""));
    FORM(PathCombine(path, ".", "atl.x") && PathRenameExtension(path, ".bin") && IS(path, ".\\atl.bin"));
    FORM(WIS(PathFindFileNameW(L"a/b\\c.d"), L"c.d") && !*PathFindExtension("a.b/c") &&
         !PathFileExists(path));

    CAtlFile file;
    ULONGLONG size = 0;
    FORM(file.Create(path, GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW) == S_OK &&
         file.Write("ab", 3) == S_OK);
    FORM(PathFileExists(path) && !PathIsDirectory(path) && file.GetSize(size) == S_OK && size == 3);
    FORM(file.Seek(1, FILE_BEGIN) == S_OK && file.Read(path, 2) == S_OK && IS(path, "b") &&
         FAILED(file.Read(path, 1)));

    OSVERSIONINFO UNALIGNED version{};
    FORM(!GetVersionEx(&version) && GetLastError() == ERROR_CALL_NOT_IMPLEMENTED);
    FORM(iswascii(L'a') && !iswascii(L'é'));
    FORM(timeBeginPeriod(1) == TIMERR_NOERROR && timeEndPeriod(0) == TIMERR_NOCANDO);
}

void check_reading() {
    const CString s = _T("a,bc,,d");
    int at = 0;
    FORM(s.GetLength() == 7 && s[0] == 'a' && s[7U] == 0 && CString().IsEmpty() && *CString() == 0);
    FORM(s.Left(-1) == "" && s.Left(9) == s && s.Mid(2, 2) == "bc" && s.Mid(9) == "" && s.Right(1) == 'd');
    FORM(s.Find(',') == 1 && s.Find(",", 2) == 4 && s.Find('a', -1) == -1 && s.Find("", 8) == -1);
    FORM(s.ReverseFind(',') == 5 && s.FindOneOf("dc") == 3 && s.SpanExcluding("c") == "a,b");
    FORM(s.Tokenize(",", at) == "a" && s.Tokenize(",", at) == "bc" && s.Tokenize(",", at) == "d" && at == 8);
    FORM(s.Tokenize(",", at).IsEmpty() && at == -1);
    FORM(s.CompareNoCase("A,BC,,D") == 0 && s.Compare("b") < 0 && s < "b" && L"b" > s && s != CStringW("a"));
    FORM("<" + s.Left(1) + '-' + L"é" + CString('x', 2) + CString(L"yz", 1) == "<a-éxxy");
    FORM(CStringW("é").GetLength() == 1 && CStringA(CStringW(L"é\0b", 3)).GetLength() == 4);
    FORM((std::map<CString, int>{{"b", 2}, {"a", 1}}.begin()->second == 1));
    THROWS(E_INVALIDARG, s.GetAt(8));
}

void check_changing() {
    CString s = " \tAb c\n";
    const CString before = s;
    FORM(s.Trim().MakeUpper() == "AB C" && before[2] == 'A' && s.TrimLeft('A').TrimRight("C ") == "B");
    FORM((s += s, s += 'c', s.Insert(99, "d") == 4 && s.Insert(0, 'a') == 5 && s == "aBBcd"));
    FORM(s.Replace("B", "BB") == 2 && s.Remove('B') == 4 && s.Delete(1, 99) == 1 && s == "a");
    FORM((strcpy(s.GetBuffer(9), "123456789"), s.ReleaseBuffer(), s.GetLength() == 9));
    FORM((s.GetBuffer(99), s.Truncate(3), s = (LPCTSTR)s + 1, s + "4" == "234"));
    FORM((s.Format("%s %ld %I64d %S", s, -1L, 1LL << 32, L"é"), s == "23 -1 4294967296 é"));
    FORM((s = "é1", s.MakeReverse().MakeUpper() == "1é"));
    CStringW wide;
    char a[16];
    FORM((wide.Format(L"%s%hs", CStringW("a"), CW2A(L"b")), wide.AppendFormat(L"%600d", 1),
          wide.GetLength() == 602));
    FORM(sprintf_s(a, "%s %S", s, wide.Left(2)) == 6 && CString(a) == "1é ab");
    THROWS(E_INVALIDARG, s.ReleaseBuffer(999));
}

void check_with_com() {
    const IMSMQMessage3Ptr m(CLSID_MSMQMessage);
    CString s = "é";
    FORM((m->Label = s, m->Body = s + s, s = m->Label, s == m->Label && CString(m->Body) == "éé"));
    FORM((s.Format("%d", m->Priority), s += m->Label, s + m->Label == "3éé"));
    _bstr_t text = s;
    CComBSTR bstr = s;
    FORM(text == s && s == bstr && text + s == L"3é3é" && CString(text) == CString(bstr));
    FORM((bstr += s, bstr.Append(L'a'), bstr.ToUpper(), text = bstr, text.length() == 5 && s != text));
    FORM((bstr = m->Label, bstr == L"é" && CComVariant(s) == L"3é" && CString(CComVariant(12)) == "12"));
    FORM((bstr.Attach(CString("a\0b", 3).AllocSysString()), bstr.Length() == 3));

    // A bare interface is mqoai.h's, and MSMQ's is still the wrapper.
    const CComQIPtr<IMSMQMessage> raw = m;
    static_assert(!std::is_same_v<IMSMQMessage, MSMQ::IMSMQMessage>);
    FORM(raw->Send(NULL, NULL) < 0 && CComQIPtr<MSMQ::IMSMQMessage>(raw)->Priority == 3);
}

void check_conversions() {
    USES_CONVERSION;
    LPCSTR kept = NULL, none = NULL;
    { kept = OLE2CT(CComBSTR("é")); }
    FORM(strcmp(W2A(A2W("b")), W2CA(L"a")) > 0 && strcmp(kept, "é") == 0 && T2CA(kept) == kept);
    FORM(A2W(none) == NULL && CA2W(none) == NULL && *CA2W("") == 0 && CT2CA(kept) == kept);
    FORM(wcscmp(CA2WEX<16>("é", CP_UTF8), L"é") == 0 && _bstr_t(A2BSTR("é"), false) == L"é");
    THROWS(HRESULT_FROM_WIN32(ERROR_INVALID_PARAMETER), CA2W("a", 54321));
}

void check_arrays() {
    CComSafeArray<long> numbers(2, 5);
    FORM((numbers[5] = 1, numbers.SetAt(6, 2) == S_OK && numbers.Add(numbers[5]) == S_OK));
    FORM(numbers.Add(numbers) == S_OK && numbers.GetUpperBound() == 10 && numbers[9] == 2 &&
         numbers[10] == 1);
    FORM(numbers.SetAt(4, 0) == E_INVALIDARG && CComVariant(numbers).vt == (VT_ARRAY | VT_I4));
    THROWS(E_INVALIDARG, numbers[11]);
    THROWS(E_INVALIDARG, CComSafeArray<BYTE>(numbers.m_psa));

    CComSafeArray<BSTR> names;
    FORM(names.Add(CComBSTR("a")) == S_OK && names.Add(A2BSTR("b"), FALSE) == S_OK && names[1] == L"b");
    CComSafeArray<BSTR> copy = names;
    FORM((copy[0] = L"c", names.GetAt(0) == L"a" && SafeArrayDestroy(copy) == DISP_E_ARRAYISLOCKED));
    FORM(SafeArrayDestroy(copy.Detach()) == S_OK && copy.GetCount() == 0);

    const CComSafeArrayBound bounds[]{2, 3};
    CComSafeArray<VARIANT> table(bounds, 2);
    const LONG cell[]{1, 2};
    CComVariant value;
    FORM(table.GetCount(1) == 3 && table.MultiDimSetAt(cell, CComVariant("x")) == S_OK);
    FORM(table.MultiDimGetAt(cell, value) == S_OK && value == L"x");
}

void check_times() {
    const CTime leap(2024, 2, 28, 23, 0, 5), later = leap + CTimeSpan(0, 1, 2, 0);
    FORM(later.Format("%#m/%d %H:%M %%#") == "2/29 00:02 %#" && later.GetDayOfWeek() == 5 && leap < later);
    FORM((later - leap).GetMinutes() == 2 && CTime(86400).FormatGmt(L"%Y %j") == "1970 002");
    FORM(COleDateTime(CComVariant(2.5, VT_DATE)).Format("%a %Y-%m-%d %H") == "Mon 1900-01-01 12");
    FORM(COleDateTime(later.GetTime()).GetDay() == 29 && COleDateTime(2.5) < COleDateTime::GetCurrentTime());
    FORM(COleDateTime(CComVariant("never")).GetStatus() == COleDateTime::invalid);
    THROWS(E_INVALIDARG, COleDateTime(1e9).GetYear());
}

_ATL_FUNC_INFO arrived_info = {CC_STDCALL, VT_EMPTY, 2, {VT_DISPATCH, VT_I4}};

class ATL_NO_VTABLE Listener : public CComObjectRootEx<CComMultiThreadModel>,
                               public IDispEventSimpleImpl<1, Listener, &DIID__DMSMQEventEvents>,
                               public ISupportErrorInfo {
    BEGIN_COM_MAP(Listener)
    COM_INTERFACE_ENTRY(ISupportErrorInfo)
    END_COM_MAP()
    BEGIN_SINK_MAP(Listener)
    SINK_ENTRY_INFO(1, DIID__DMSMQEventEvents, 0, OnArrived, &arrived_info)
    END_SINK_MAP()

    STDMETHODIMP InterfaceSupportsErrorInfo(REFIID) override { return S_FALSE; }
    void __stdcall OnArrived(IDispatch* queue, long /*cursor*/) {
        const ObjectLock lock(this);
        label = IMSMQQueuePtr(queue)->Receive()->Label;
        SetEvent(arrived);
    }

    CString label;
    CHandle arrived{CreateEvent(NULL, TRUE, FALSE, NULL)};
};

void check_sink() {
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    CComObject<Listener>* listener = NULL;
    FORM(CComObject<Listener>::CreateInstance(&listener) == S_OK);
    const CComPtr<IUnknown> owner = listener->GetUnknown();
    FORM(CComQIPtr<ISupportErrorInfo>(owner) && !CComQIPtr<IDispatch>(owner));

    const IMSMQQueueInfoPtr info(__uuidof(MSMQQueueInfo));
    const IMSMQMessagePtr m(__uuidof(MSMQMessage));
    const IMSMQEventPtr event(__uuidof(MSMQEvent));
    info->PathName = CString(".\\private$\\") + "atl";
    info->Create();
    m->Label = "heard";
    m->Send(info->Open(MQ_SEND_ACCESS, MQ_DENY_NONE));
    const IMSMQQueuePtr queue = info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE);
    FORM(listener->DispEventAdvise(event) == S_OK && listener->DispEventAdvise(event) == E_UNEXPECTED);
    queue->EnableNotification(event);
    FORM(WaitForSingleObject(listener->arrived, 30000) == WAIT_OBJECT_0);
    FORM(listener->DispEventUnadvise(event) == S_OK && listener->label == "heard");
    info->Delete();
    CoUninitialize();
}

}  // namespace

void check_atl_forms() {
    check_reading();
    check_changing();
    check_with_com();
    check_conversions();
    check_arrays();
    check_collections();
    check_sync();
    check_hash_containers();
    check_files();
    check_late_binding();
    check_times();
    check_sink();
    ATLTRACE2(atlTraceGeneral, 1, "Not shown: %s\n", CString("check.sh would see it"));
    void* dispenser = &dispenser;
    FORM(DtcGetTransactionManager(NULL, NULL, IID_ITransactionDispenser, 0, 0, NULL, &dispenser) ==
             XACT_E_TMNOTAVAILABLE &&
         !dispenser);
}
