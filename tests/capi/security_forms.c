/* Queue security as installers use it: "Security" in docs/c-api.md. It is built as C with narrow text, and as
   C++ with wide. */
#include <aclapi.h>
#include <mq.h>
#include <sddl.h>
#include <stdio.h>
#include <tchar.h>

static int failures;
static void check(int holds, int line, const char* what) {
    if (!holds) failures += printf("line %d: %s\n", line, what) > 0;
}
#define CHECK(condition) check((condition) != 0, __LINE__, #condition)
#define FAILS(call, error) CHECK(!(call) && GetLastError() == (error))

enum { all_parts = 0xF };
static WCHAR queue[128];
static DWORD buffer[4096];

static HRESULT create(PSECURITY_DESCRIPTOR security) {
    WCHAR path[] = L".\\private$\\secured";
    QUEUEPROPID id = PROPID_Q_PATHNAME;
    MQPROPVARIANT value;
    MQQUEUEPROPS properties = {1, &id, &value, NULL};
    DWORD length = 128;
    value.vt = VT_LPWSTR;
    value.pwszVal = path;
    return MQCreateQueue(security, &properties, queue, &length);
}

static int reads_as(PSECURITY_DESCRIPTOR security, LPCTSTR expected) {
    LPTSTR text = NULL;
    int same = ConvertSecurityDescriptorToStringSecurityDescriptor(security, SDDL_REVISION_1, all_parts,
                                                                   &text, NULL);
    same = same && _tcscmp(text, expected) == 0;
    if (!same && text) _tprintf(_T("It is %s\n"), text);
    free(text);
    return same;
}

static int queue_has(SECURITY_INFORMATION parts, LPCTSTR expected) {
    DWORD needed = 0;
    return MQGetQueueSecurity(queue, parts, buffer, sizeof buffer, &needed) == MQ_OK &&
           needed == GetSecurityDescriptorLength(buffer) && reads_as(buffer, expected);
}

static HRESULT set_text(SECURITY_INFORMATION parts, LPCTSTR text) {
    PSECURITY_DESCRIPTOR security = NULL;
    HRESULT result = E_FAIL;
    if (ConvertStringSecurityDescriptorToSecurityDescriptor(text, SDDL_REVISION_1, &security, NULL))
        result = MQSetQueueSecurity(queue, parts, security);
    free(security);
    return result;
}

static HRESULT set_dacl(PACL dacl) {
    SECURITY_DESCRIPTOR security;
    CHECK(InitializeSecurityDescriptor(&security, SECURITY_DESCRIPTOR_REVISION));
    CHECK(SetSecurityDescriptorDacl(&security, TRUE, dacl, FALSE));
    return MQSetQueueSecurity(queue, DACL_SECURITY_INFORMATION, &security);
}

static void defaults_and_lengths(void) {
    /* The header and the null DACL of [MS-DTYP] 2.4.6. */
    const BYTE null_dacl[20] = {1, 0, 0x04, 0x80};
    DWORD needed = 0;
    CHECK(create(NULL) == MQ_OK);
    CHECK(queue_has(all_parts, _T("O:BAG:BAD:(A;;CCDCLCSWRPWPSDRCWDWO;;;WD)")));
    CHECK(MQGetQueueSecurity(queue, DACL_SECURITY_INFORMATION, NULL, 0, &needed) ==
          MQ_ERROR_SECURITY_DESCRIPTOR_TOO_SMALL);
    CHECK(needed == 48);
    CHECK(MQGetQueueSecurity(queue, DACL_SECURITY_INFORMATION, buffer, 47, &needed) ==
          MQ_ERROR_SECURITY_DESCRIPTOR_TOO_SMALL);
    CHECK(MQGetQueueSecurity(queue, all_parts, buffer, sizeof buffer, NULL) == MQ_ERROR_INVALID_PARAMETER);
    CHECK(set_dacl(NULL) == MQ_OK);
    CHECK(queue_has(DACL_SECURITY_INFORMATION, _T("D:NO_ACCESS_CONTROL")));
    CHECK(memcmp(buffer, null_dacl, sizeof null_dacl) == 0);
    CHECK(set_text(OWNER_SECURITY_INFORMATION, _T("O:SYG:SYD:(D;;GA;;;WD)")) == MQ_OK);
    CHECK(queue_has(all_parts, _T("O:SYG:BAD:NO_ACCESS_CONTROL")));
    CHECK(MQSetQueueSecurity(queue, OWNER_SECURITY_INFORMATION, NULL) == MQ_OK);
    CHECK(queue_has(OWNER_SECURITY_INFORMATION, _T("O:BA")));
}

static void refusals(void) {
    const LPCTSTR unenforced[] = {_T("D:"), _T("D:(A;;GA;;;BA)(D;;GA;;;BG)"), _T("D:(A;IO;GA;;;WD)"),
                                  _T("D:(A;;0;;;WD)"), _T("D:(A;;GA;;;WD)S:(AU;FA;GA;;;WD)")};
    const LPCTSTR misspelt[] = {_T("D"),
                                _T("X:"),
                                _T("D::"),
                                _T("D:(A;;GA;;;WD"),
                                _T("D:(A;;QQ;;;WD)"),
                                _T("O:S-1-5-4294967296"),
                                _T("O:BAO:BA"),
                                _T("D:(A;;GA;;;WD)x"),
                                _T("O:")};
    /* Offsets of the revision, the DACL's offset, its revision, size and count, and its entry's size and SID.
     */
    const size_t spoiled[] = {0, 19, 20, 22, 24, 30, 36, 37};
    size_t i = 0;
    CHECK(set_text(all_parts, _T(" o:sy d:(a;oici;0x200;;;s-1-5-21-1-2-3-500)\r\n")) == MQ_OK);
    for (i = 0; i < ARRAYSIZE(unenforced); ++i)
        CHECK(set_text(all_parts, unenforced[i]) == MQ_ERROR_UNSUPPORTED_OPERATION);
    for (i = 0; i < ARRAYSIZE(misspelt); ++i) CHECK(set_text(all_parts, misspelt[i]) == E_FAIL);
    for (i = 0; i < ARRAYSIZE(spoiled); ++i) {
        CHECK(queue_has(DACL_SECURITY_INFORMATION, _T("D:(A;OICI;0x200;;;S-1-5-21-1-2-3-500)")));
        ((BYTE*)buffer)[spoiled[i]] = 17;
        CHECK(MQSetQueueSecurity(queue, all_parts, buffer) == MQ_ERROR_ILLEGAL_SECURITY_DESCRIPTOR);
    }
    CHECK(MQDeleteQueue(queue) == MQ_OK);
    CHECK(create(buffer) == MQ_ERROR_ILLEGAL_SECURITY_DESCRIPTOR);
    CHECK(set_dacl(NULL) == MQ_ERROR_QUEUE_NOT_FOUND);
}

static void lists(void) {
    SID_IDENTIFIER_AUTHORITY world = SECURITY_WORLD_SID_AUTHORITY;
    PSID everyone = NULL;
    PACL acl = (PACL)malloc(16384);
    SECURITY_DESCRIPTOR security;
    ACL_SIZE_INFORMATION size = {0, 0, 0};
    LPVOID entry = NULL;
    DWORD length = 0;
    CHECK(AllocateAndInitializeSid(&world, 1, SECURITY_WORLD_RID, 0, 0, 0, 0, 0, 0, 0, &everyone));
    CHECK(InitializeAcl(acl, 27, ACL_REVISION));
    FAILS(AddAccessAllowedAce(acl, ACL_REVISION, 1, everyone), ERROR_ALLOTTED_SPACE_EXCEEDED);
    CHECK(InitializeAcl(acl, 16384, ACL_REVISION));
    CHECK(AddAccessDeniedAce(acl, ACL_REVISION, GENERIC_READ, everyone));
    CHECK(AddAccessAllowedAce(acl, ACL_REVISION, MQSEC_WRITE_MESSAGE, everyone));
    CHECK(InitializeSecurityDescriptor(&security, SECURITY_DESCRIPTOR_REVISION));
    CHECK(SetSecurityDescriptorDacl(&security, TRUE, acl, FALSE) &&
          SetSecurityDescriptorOwner(&security, everyone, FALSE));
    CHECK(reads_as(&security, _T("O:WDD:(D;;GR;;;WD)(A;;LC;;;WD)")));
    FAILS(MakeSelfRelativeSD(&security, NULL, &length), ERROR_INSUFFICIENT_BUFFER);
    CHECK(length == 20 + 12 + 16384);
    CHECK(create(&security) == MQ_ERROR_UNSUPPORTED_OPERATION);
    CHECK(DeleteAce(acl, 0) && create(&security) == MQ_OK);
    CHECK(queue_has(all_parts, _T("O:WDG:BAD:(A;;LC;;;WD)")));
    CHECK(GetAclInformation(acl, &size, sizeof size, AclSizeInformation) && size.AclBytesInUse == 28);
    CHECK(GetAce(acl, 0, &entry) && EqualSid(&((ACCESS_ALLOWED_ACE*)entry)->SidStart, everyone));
    while (acl->AceCount < 409 && AddAce(acl, ACL_REVISION, 0, entry, 20)) continue;
    CHECK(set_dacl(acl) == MQ_OK);
    CHECK(AddAce(acl, ACL_REVISION, MAXDWORD, entry, 20) && set_dacl(acl) == MQ_ERROR_INSUFFICIENT_RESOURCES);
    FAILS(GetAce(acl, 410, &entry), ERROR_INVALID_PARAMETER);
    FreeSid(everyone);
    free(acl);
}

static void trustees(void) {
    EXPLICIT_ACCESS access[4];
    PACL old_acl = NULL, acl = NULL;
    BOOL present = FALSE, defaulted = TRUE;
    CHECK(set_text(all_parts, _T("D:(A;;GR;;;WD)(A;;GA;;;BG)(A;;GA;;;BU)")) == MQ_OK);
    CHECK(queue_has(all_parts, _T("O:BAG:BAD:(A;;GR;;;WD)(A;;GA;;;BG)(A;;GA;;;BU)")));
    CHECK(GetSecurityDescriptorDacl(buffer, &present, &old_acl, &defaulted) && present && !defaulted);
    FAILS(SetSecurityDescriptorDacl(buffer, TRUE, NULL, FALSE), ERROR_INVALID_SECURITY_DESCR);
    BuildExplicitAccessWithName(&access[0], _T("everyone"), GENERIC_WRITE, GRANT_ACCESS, NO_INHERITANCE);
    BuildExplicitAccessWithName(&access[1], _T("BUILTIN\\Guests"), 0, REVOKE_ACCESS, NO_INHERITANCE);
    BuildExplicitAccessWithName(&access[2], _T("Users"), GENERIC_READ, SET_ACCESS, NO_INHERITANCE);
    BuildExplicitAccessWithName(&access[3], _T("nobody"), GENERIC_READ, GRANT_ACCESS, NO_INHERITANCE);
    CHECK(SetEntriesInAcl(4, access, old_acl, &acl) == ERROR_NONE_MAPPED);
    CHECK(SetEntriesInAcl(3, access, old_acl, &acl) == ERROR_SUCCESS && set_dacl(acl) == MQ_OK);
    CHECK(queue_has(DACL_SECURITY_INFORMATION, _T("D:(A;;GWGR;;;WD)(A;;GR;;;BU)")));
    free(acl);
}

static void accounts(void) {
    BYTE sid[SECURITY_MAX_SID_SIZE];
    TCHAR name[32], domain[32];
    DWORD sid_size = 0, name_size = 32, domain_size = 0;
    SID_NAME_USE use = SidTypeUnknown;
    LPTSTR text = NULL;
    PSID parsed = NULL;
    FAILS(LookupAccountName(NULL, _T("NT AUTHORITY\\NetworkService"), NULL, &sid_size, NULL, &domain_size,
                            &use),
          ERROR_INSUFFICIENT_BUFFER);
    CHECK(sid_size == 12 && domain_size == 13);
    CHECK(LookupAccountName(NULL, _T("Network Service"), sid, &sid_size, domain, &domain_size, &use));
    CHECK(domain_size == 12 && use == SidTypeWellKnownGroup && IsWellKnownSid(sid, WinNetworkServiceSid));
    sid_size = sizeof sid;
    CHECK(CreateWellKnownSid(WinBuiltinAdministratorsSid, NULL, sid, &sid_size) &&
          sid_size == GetLengthSid(sid));
    CHECK(LookupAccountSid(NULL, sid, name, &name_size, domain, &domain_size, &use) && use == SidTypeAlias);
    CHECK(_tcscmp(name, _T("Administrators")) == 0 && _tcscmp(domain, _T("BUILTIN")) == 0);
    CHECK(ConvertSidToStringSid(sid, &text) && _tcscmp(text, _T("S-1-5-32-544")) == 0);
    CHECK(ConvertStringSidToSid(text, &parsed) && EqualSid(parsed, sid));
    free(text);
    free(parsed);
    FAILS(ConvertStringSidToSid(_T("S-1-5-"), &parsed), ERROR_INVALID_SID);
}

int main(void) {
    defaults_and_lengths();
    refusals();
    lists();
    trustees();
    accounts();
    return failures == 0 ? 0 : 1;
}
