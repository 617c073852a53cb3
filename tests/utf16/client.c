/* A client of libmqrt.dll.so that declares Windows' structures and functions by hand, as .NET code does. */
#include <sched.h>
#include <semaphore.h>
#include <stdint.h>
#include <string.h>
#include <uchar.h>

#include "wide_client.h"

typedef const char16_t* Text;
typedef void* Handle;

typedef struct {
    uint16_t type;
    union {
        struct {
            uint32_t count;
            const void* items;
        };
        uint64_t number;
        Text text;
    };
} Value;
_Static_assert(sizeof(Value) == 8 + 2 * sizeof(void*), "PROPVARIANT");

typedef struct {
    uint32_t count;
    const uint32_t* ids;
    Value* values;
    uint32_t* statuses;
} Set;

typedef struct {
    uint32_t count;
    const void* items;
} List;

typedef struct {
    uintptr_t internal, internal_high;
    uint64_t offset;
    Handle event;
} Overlapped;

typedef struct Transaction {
    const struct {
        void *query_interface, *add_ref;
        uint32_t (*release)(struct Transaction*);
        uint32_t (*commit)(struct Transaction*, int, uint32_t, uint32_t);
    }* methods;
} Transaction;

typedef void Callback(uint32_t, Handle, uint32_t, uint32_t, Set*, Overlapped*, Handle);

uint32_t MQCreateQueue(void*, Set*, char16_t*, uint32_t*);
uint32_t MQOpenQueue(Text, uint32_t, uint32_t, Handle*);
uint32_t MQCloseQueue(Handle);
uint32_t MQHandleToFormatName(Handle, char16_t*, uint32_t*);
uint32_t MQSendMessage(Handle, Set*, Transaction*);
uint32_t MQReceiveMessage(Handle, uint32_t, uint32_t, Set*, Overlapped*, Callback*, Handle, Transaction*);
uint32_t MQGetOverlappedResult(Overlapped*);
uint32_t MQBeginTransaction(Transaction**);
uint32_t MQMoveMessage(Handle, Handle, uint64_t, Transaction*);
uint32_t MQMgmtGetInfo(Text, Text, Set*);
uint32_t MQLocateBegin(Text, List*, List*, List*, Handle*);
uint32_t MQLocateNext(Handle, uint32_t*, Value*);
uint32_t MQLocateEnd(Handle);
void MQFreeMemory(const void*);
Text MQPortGetErrorText(void);

enum { vt_null = 1, vt_bstr = 8, vt_ui1 = 17, vt_ui4 = 19, vt_lpwstr = 31, vt_vector = 0x1000 };
enum { receive_access = 1, send_access = 2, move_access = 4 };
enum { m_body = 9, m_body_size = 10, m_label = 11, m_label_len = 12, m_body_type = 42, m_lookup_id = 60 };
enum { q_path_name = 103, q_label = 108, q_transaction = 113 };
enum { mgmt_message_count = 7, mgmt_subqueue_names = 27 };
#define PEEK 0x80000000U
#define FOREVER 0xFFFFFFFFU
#define PENDING 0x400E0006U
#define CANCELLED 0xC00E0008U
#define BUFFER_OVERFLOW 0xC00E001AU
#define NAME_TOO_SMALL 0xC00E001FU
#define LABEL_TOO_SMALL 0xC00E005EU

/* Four units, and three characters. */
#define ASTRAL "a\U0001F600z"
#define QUEUE "DIRECT=OS:.\\private$\\" ASTRAL

static uint32_t length_of(Text text) {
    uint32_t length = 0;
    while (text[length] != 0) ++length;
    return length;
}

static int starts_with(Text text, Text start) {
    return length_of(text) >= length_of(start) && memcmp(text, start, length_of(start) * sizeof *text) == 0;
}

static int same(Text one, Text other) { return starts_with(one, other) && starts_with(other, one); }

static void create_queue(Text path, Text label, int transactional) {
    const uint32_t ids[] = {q_path_name, q_label, q_transaction};
    Value values[] = {
        {vt_lpwstr, .text = path}, {vt_lpwstr, .text = label}, {vt_ui1, .number = transactional}};
    CHECK(MQCreateQueue(NULL, &(Set){3, ids, values, NULL}, NULL, NULL) == 0);
}

static Handle open_queue(Text name, uint32_t access) {
    Handle queue = NULL;
    CHECK(MQOpenQueue(name, access, 0, &queue) == 0);
    return queue;
}

static void send_part(Handle queue, Text text, uint32_t size, Transaction* transaction) {
    const uint32_t ids[] = {m_label, m_body, m_body_type};
    Value values[] = {{vt_lpwstr, .text = text},
                      {vt_vector | vt_ui1, .count = size, .items = text},
                      {vt_ui4, .number = vt_bstr}};
    CHECK(MQSendMessage(queue, &(Set){3, ids, values, NULL}, transaction) == 0);
}

static void send_text(Handle queue, Text text) { send_part(queue, text, 2 * length_of(text), NULL); }

typedef struct {
    char16_t label[8], body[8];
    Value values[5];
    Set set;
} Reading;

static Set* prepare(Reading* reading, uint32_t label_units, uint32_t body_bytes) {
    static const uint32_t ids[] = {m_label, m_label_len, m_body, m_body_size, m_lookup_id};
    *reading = (Reading){u"#######",
                         u"",
                         {{vt_lpwstr, .text = reading->label},
                          {vt_ui4, .number = label_units},
                          {vt_vector | vt_ui1, .count = body_bytes, .items = reading->body},
                          {.type = vt_null},
                          {.type = vt_null}},
                         {5, ids, reading->values, NULL}};
    return &reading->set;
}

static int has_lengths_of(const Reading* reading, Text text) {
    return reading->values[1].count == length_of(text) + 1 && reading->values[3].count == 2 * length_of(text);
}

static int holds(const Reading* reading, Text text) {
    return has_lengths_of(reading, text) && same(reading->label, text) && same(reading->body, text);
}

static uint32_t receive(Handle queue, Set* set) {
    return MQReceiveMessage(queue, 0, 0, set, NULL, NULL, NULL, NULL);
}

static void expect(Handle queue, Text text) {
    Reading reading;
    CHECK(receive(queue, prepare(&reading, length_of(text) + 1, 2 * length_of(text))) == 0);
    CHECK(holds(&reading, text));
}

static void check_text_between_widths(Handle sender, Handle receiver) {
    const struct {
        Text utf16;
        const wchar_t* wide;
    } texts[] = {{u"" ASTRAL, L"" ASTRAL},
                 {u"a\n", L"a\n"}, /* Its bytes are also one valid wchar_t. */
                 {u"\xD800!", L"\xD800!"}};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; ++i) {
        send_text(sender, texts[i].utf16);
        expect(receiver, texts[i].utf16);
        send_text(sender, texts[i].utf16);
        wide_expect(receiver, texts[i].wide);
        wide_send(L"" QUEUE, texts[i].wide);
        expect(receiver, texts[i].utf16);
    }
    /* A pair in one wchar_t and a pair in two: the one text that is not stored as UTF-16. */
    wide_send(L"" QUEUE, L"\U0001F600\xD83D\xDE00");
    expect(receiver, u"\U0001F600\U0001F600");

    Reading reading;
    send_part(sender, u"ab", 3, NULL);
    CHECK(receive(receiver, prepare(&reading, 8, 16)) == 0);
    CHECK(reading.values[3].count == 3 && same(reading.body, u"ab"));
}

static void check_short_buffers(Handle sender, Handle receiver) {
    Reading reading;
    send_text(sender, u"" ASTRAL);
    CHECK(receive(receiver, prepare(&reading, 4, 8)) == LABEL_TOO_SMALL);
    CHECK(has_lengths_of(&reading, u"" ASTRAL) && same(reading.label, u"a\U0001F600") &&
          reading.label[4] == '#');
    Text sentence = MQPortGetErrorText();
    CHECK(sentence != NULL && starts_with(sentence, u"PROPID_M_LABEL needs 5 WCHARs"));
    MQFreeMemory(sentence);
    CHECK(MQPortGetErrorText() == NULL);
    CHECK(receive(receiver, prepare(&reading, 5, 7)) == BUFFER_OVERFLOW);
    expect(receiver, u"" ASTRAL);

    char16_t name[sizeof u"" QUEUE / 2];
    uint32_t length = length_of(u"" QUEUE);
    CHECK(MQHandleToFormatName(sender, name, &length) == NAME_TOO_SMALL && length == sizeof name / 2);
    CHECK(MQHandleToFormatName(sender, name, &length) == 0 && same(name, u"" QUEUE));
}

static void check_moving_and_counting(Handle sender, Handle receiver) {
    Reading reading;
    send_text(sender, u"poison");
    CHECK(MQReceiveMessage(receiver, 0, PEEK, prepare(&reading, 8, 16), NULL, NULL, NULL, NULL) == 0);
    Handle subqueue = open_queue(u"" QUEUE ";bad", move_access);
    CHECK(MQMoveMessage(receiver, subqueue, reading.values[4].number, NULL) == 0);

    const uint32_t ids[] = {mgmt_message_count, mgmt_subqueue_names};
    Value values[] = {{.type = vt_null}, {.type = vt_null}};
    CHECK(MQMgmtGetInfo(NULL, u"QUEUE=" QUEUE, &(Set){2, ids, values, NULL}) == 0);
    CHECK(values[0].type == vt_ui4 && values[0].count == 1);
    CHECK(values[1].type == (vt_vector | vt_lpwstr) && values[1].count == 1);
    const Text* names = values[1].items;
    CHECK(same(names[0], u"bad"));
    MQFreeMemory(names[0]);
    MQFreeMemory(names);
    expect(open_queue(u"" QUEUE ";bad", receive_access), u"poison");
}

static void check_query(void) {
    create_queue(u".\\wanted", u"" ASTRAL, 0);
    create_queue(u".\\unwanted", u"a", 0);
    const struct {
        uint32_t relation, id;
        Value value;
    } equals_label = {4, q_label, {vt_lpwstr, .text = u"" ASTRAL}};
    const uint32_t column = q_label;
    Handle query = NULL;
    CHECK(MQLocateBegin(NULL, &(List){1, &equals_label}, &(List){1, &column}, NULL, &query) == 0);
    Value found[2];
    uint32_t count = 2;
    CHECK(MQLocateNext(query, &count, found) == 0 && count == 1 && same(found[0].text, u"" ASTRAL));
    MQFreeMemory(found[0].text);
    CHECK(MQLocateEnd(query) == 0);
}

static void check_transaction(void) {
    create_queue(u".\\private$\\orders", u"", 1);
    Text name = u"DIRECT=OS:.\\private$\\orders";
    Transaction* transaction = NULL;
    CHECK(MQBeginTransaction(&transaction) == 0);
    send_part(open_queue(name, send_access), u"order", 10, transaction);
    CHECK(transaction->methods->commit(transaction, 0, 0, 0) == 0);
    CHECK(transaction->methods->release(transaction) == 0);
    expect(open_queue(name, receive_access), u"order");
}

/* Static, since the last read is still pending at exit. */
static struct {
    Reading reading;
    Overlapped context;
    sem_t ended;
    uint32_t status;
} pending;

static void on_end(uint32_t status, Handle queue, uint32_t timeout, uint32_t action, Set* set,
                   Overlapped* context, Handle cursor) {
    CHECK(queue != NULL && timeout == FOREVER && action == 0 && cursor == NULL);
    CHECK(set == &pending.reading.set && context == &pending.context);
    if (status == 0) {
        CHECK(holds(&pending.reading, u"" ASTRAL));
        wide_send(L"" QUEUE, L"reply");
    }
    pending.status = status;
    sem_post(&pending.ended);
}

static void begin_read(Handle queue, Callback* callback) {
    Set* set = prepare(&pending.reading, 5, 8);
    CHECK(MQReceiveMessage(queue, FOREVER, 0, set, &pending.context, callback, NULL, NULL) == PENDING);
}

static void check_asynchronous_reads(Handle receiver) {
    sem_init(&pending.ended, 0, 0);
    begin_read(receiver, on_end);
    wide_send(L"" QUEUE, L"" ASTRAL);
    CHECK(sem_wait(&pending.ended) == 0 && pending.status == 0);
    expect(receiver, u"reply");

    begin_read(receiver, NULL);
    wide_send(L"" QUEUE, L"" ASTRAL);
    while (MQGetOverlappedResult(&pending.context) == PENDING) sched_yield();
    CHECK(MQGetOverlappedResult(&pending.context) == 0 && holds(&pending.reading, u"" ASTRAL));

    begin_read(receiver, on_end);
    CHECK(MQCloseQueue(receiver) == 0);
    CHECK(sem_wait(&pending.ended) == 0 && pending.status == CANCELLED);

    begin_read(open_queue(u"" QUEUE, receive_access), on_end);
}

void run_checks(void) {
    create_queue(u".\\private$\\" ASTRAL, u"", 0);
    _Alignas(wchar_t) const char16_t misaligned[] = u"-" QUEUE;
    Handle sender = open_queue(misaligned + 1, send_access);
    Handle receiver = open_queue(u"" QUEUE, receive_access);
    check_text_between_widths(sender, receiver);
    check_short_buffers(sender, receiver);
    check_moving_and_counting(sender, receiver);
    check_query();
    check_transaction();
    check_asynchronous_reads(receiver);
}
