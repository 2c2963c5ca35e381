#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Godot frees and copies nested values by recursion too, and its threads may have as little as 512 KiB of stack. */
enum { DEEPEST = 512 };

typedef struct {
    const char *rest;
    String push_back;
    int depth;
} Reader;

static bool read_value(Reader *reader, Variant *result);

/* The next character that means something, since the order of values tells all that commas and colons do. */
static char peek(Reader *reader) {
    reader->rest += strspn(reader->rest, " \t\r\n,:");
    return *reader->rest;
}

static void read_text(Reader *reader, Variant *result) {
    const char *start = ++reader->rest;
    while (*reader->rest != '"') {
        reader->rest += *reader->rest == '\\' ? 2 : 1;
    }
    make_text(result, start, (size_t)(reader->rest++ - start), true);
}

/* `strtod` takes the locale's decimal sign, so it is given the digits alone, and an exponent that makes up for that. */
static double read_double(Reader *reader) {
    char plain[400];
    size_t length = 0;
    long exponent = 0;
    for (bool is_fraction = false; *reader->rest && strchr("-.0123456789", *reader->rest); reader->rest++) {
        if (*reader->rest == '.') {
            is_fraction = true;
        } else if (length < sizeof plain - 32) {
            plain[length++] = *reader->rest;
            exponent -= is_fraction;
        }
    }
    if (*reader->rest == 'e' || *reader->rest == 'E') {
        char *end;
        exponent += strtol(reader->rest + 1, &end, 10);
        reader->rest = end;
    }
    snprintf(plain + length, 32, "e%ld", exponent);
    return strtod(plain, NULL);
}

static void read_number(Reader *reader, Variant *result) {
    const char *start = reader->rest;
    double number = read_double(reader);
    /* An index may have more digits than a double holds. */
    bool is_digits = start + strspn(start, "-0123456789") == reader->rest;
    double size = number < 0 ? -number : number;
    if (is_digits ? size <= (double)INT64_MAX : size < (double)(1LL << 53) && number == (double)(int64_t)number) {
        int64_t whole = is_digits ? strtoll(start, NULL, 10) : (int64_t)number;
        make_from(result, GDEXTENSION_VARIANT_TYPE_INT, &whole);
    } else {
        make_from(result, GDEXTENSION_VARIANT_TYPE_FLOAT, &number);
    }
}

static bool read_collection(Reader *reader, Variant *result) {
    bool has_keys = *reader->rest++ == '{', is_read = ++reader->depth <= DEEPEST;
    make_empty(result, has_keys ? GDEXTENSION_VARIANT_TYPE_DICTIONARY : GDEXTENSION_VARIANT_TYPE_ARRAY);
    while (is_read && peek(reader) != (has_keys ? '}' : ']')) {
        Variant key, item;
        if (has_keys) {
            GDExtensionBool is_set;
            read_text(reader, &key);
            is_read = read_value(reader, &item);
            godot.variant_set(result, &key, &item, &is_set);
            godot.variant_destroy(&key);
        } else {
            is_read = read_value(reader, &item);
            call_with(result, &reader->push_back, (GDExtensionConstVariantPtr[]){&item}, 1);
        }
        godot.variant_destroy(&item);
    }
    reader->rest += is_read;
    reader->depth--;
    return is_read;
}

static bool read_value(Reader *reader, Variant *result) {
    char first = peek(reader);
    if (first == '{' || first == '[') {
        return read_collection(reader, result);
    }
    if (first == '"') {
        read_text(reader, result);
    } else if (first == 'n') {
        godot.variant_new_nil(result);
        reader->rest += strlen("null");
    } else if (first == 't' || first == 'f') {
        GDExtensionBool truth = first == 't';
        make_from(result, GDEXTENSION_VARIANT_TYPE_BOOL, &truth);
        reader->rest += strlen(truth ? "true" : "false");
    } else {
        read_number(reader, result);
    }
    return true;
}

bool make_parsed(Variant *result, const char *json) {
    Reader reader = {json, name_of("push_back"), 0};
    bool is_read = read_value(&reader, result);
    if (!is_read) {
        godot.variant_destroy(result);
        godot.variant_new_nil(result);
    }
    free_name(&reader.push_back);
    return is_read;
}

char *strict_json_of(GDExtensionConstVariantPtr string, size_t *length) {
    size_t loose_length;
    char *loose = utf8_of(string, &loose_length), *strict = godot.mem_alloc(6 * loose_length + 1), *end = strict;
    for (const char *rest = loose; *rest; rest++) {
        if (rest[0] == '\\' && rest[1] == 'v') {
            end += snprintf(end, 7, "\\u000b");
            rest++;
        } else if ((uint8_t)*rest < ' ') {
            end += snprintf(end, 7, "\\u%04x", (uint8_t)*rest);
        } else if ((*end++ = *rest) == '\\' && rest[1]) {
            *end++ = *++rest;
        }
    }
    godot.mem_free(loose);
    *length = (size_t)(end - strict);
    return strict;
}
