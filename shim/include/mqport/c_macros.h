/* With COBJMACROS, C may write ITransaction_Release(t) for t->lpVtbl->Release(t). */
#pragma once

#define MQPORT_C_OBJECT(object, ...) (object)
#define MQPORT_C_CALL(method, ...) MQPORT_C_OBJECT(__VA_ARGS__, 0)->lpVtbl->method(__VA_ARGS__)

#define IUnknown_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define IUnknown_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define IUnknown_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)

#define IDispatch_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define IDispatch_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define IDispatch_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)
#define IDispatch_GetTypeInfoCount(...) MQPORT_C_CALL(GetTypeInfoCount, __VA_ARGS__)
#define IDispatch_GetTypeInfo(...) MQPORT_C_CALL(GetTypeInfo, __VA_ARGS__)
#define IDispatch_GetIDsOfNames(...) MQPORT_C_CALL(GetIDsOfNames, __VA_ARGS__)
#define IDispatch_Invoke(...) MQPORT_C_CALL(Invoke, __VA_ARGS__)

#define IClassFactory_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define IClassFactory_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define IClassFactory_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)
#define IClassFactory_CreateInstance(...) MQPORT_C_CALL(CreateInstance, __VA_ARGS__)
#define IClassFactory_LockServer(...) MQPORT_C_CALL(LockServer, __VA_ARGS__)

#define IErrorInfo_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define IErrorInfo_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define IErrorInfo_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)
#define IErrorInfo_GetGUID(...) MQPORT_C_CALL(GetGUID, __VA_ARGS__)
#define IErrorInfo_GetSource(...) MQPORT_C_CALL(GetSource, __VA_ARGS__)
#define IErrorInfo_GetDescription(...) MQPORT_C_CALL(GetDescription, __VA_ARGS__)
#define IErrorInfo_GetHelpFile(...) MQPORT_C_CALL(GetHelpFile, __VA_ARGS__)
#define IErrorInfo_GetHelpContext(...) MQPORT_C_CALL(GetHelpContext, __VA_ARGS__)

#define IConnectionPoint_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define IConnectionPoint_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define IConnectionPoint_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)
#define IConnectionPoint_GetConnectionInterface(...) MQPORT_C_CALL(GetConnectionInterface, __VA_ARGS__)
#define IConnectionPoint_GetConnectionPointContainer(...) \
    MQPORT_C_CALL(GetConnectionPointContainer, __VA_ARGS__)
#define IConnectionPoint_Advise(...) MQPORT_C_CALL(Advise, __VA_ARGS__)
#define IConnectionPoint_Unadvise(...) MQPORT_C_CALL(Unadvise, __VA_ARGS__)
#define IConnectionPoint_EnumConnections(...) MQPORT_C_CALL(EnumConnections, __VA_ARGS__)

#define IConnectionPointContainer_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define IConnectionPointContainer_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define IConnectionPointContainer_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)
#define IConnectionPointContainer_EnumConnectionPoints(...) MQPORT_C_CALL(EnumConnectionPoints, __VA_ARGS__)
#define IConnectionPointContainer_FindConnectionPoint(...) MQPORT_C_CALL(FindConnectionPoint, __VA_ARGS__)

#define ITransaction_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define ITransaction_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define ITransaction_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)
#define ITransaction_Commit(...) MQPORT_C_CALL(Commit, __VA_ARGS__)
#define ITransaction_Abort(...) MQPORT_C_CALL(Abort, __VA_ARGS__)
#define ITransaction_GetTransactionInfo(...) MQPORT_C_CALL(GetTransactionInfo, __VA_ARGS__)

#define ITransactionDispenser_QueryInterface(...) MQPORT_C_CALL(QueryInterface, __VA_ARGS__)
#define ITransactionDispenser_AddRef(...) MQPORT_C_CALL(AddRef, __VA_ARGS__)
#define ITransactionDispenser_Release(...) MQPORT_C_CALL(Release, __VA_ARGS__)
#define ITransactionDispenser_GetOptionsObject(...) MQPORT_C_CALL(GetOptionsObject, __VA_ARGS__)
#define ITransactionDispenser_BeginTransaction(...) MQPORT_C_CALL(BeginTransaction, __VA_ARGS__)
