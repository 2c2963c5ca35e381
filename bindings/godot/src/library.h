/* The part of the C library that isn't public, as bindings/c/src/internal.rs defines it. */
#pragma once

#include <rulesmith.h>

typedef struct Object Object;

typedef struct {
    enum { REPLY_FAILURE, REPLY_TEXT, REPLY_BYTES, REPLY_OBJECT } kind;
    void *data;
    size_t length;
} Reply;

void rulesmith_internal_call(const Object *first, const Object *second, const char *request, size_t length,
                             Reply *reply);
void rulesmith_internal_compiled(const uint8_t *bytes, size_t length, Reply *reply);
void rulesmith_internal_draw(const Object *generator, const char *seed, size_t length, uint64_t index, uint8_t as_json,
                             Reply *reply);
void rulesmith_internal_free(Object *object);
