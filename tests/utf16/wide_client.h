/* A client of mq.h, whose text has four bytes, for client.c to exchange messages with. */
#pragma once

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Each sends or expects a message whose label and VT_BSTR body are `text`. */
void wide_send(const wchar_t* format_name, const wchar_t* text);
void wide_expect(void* queue, const wchar_t* text);
