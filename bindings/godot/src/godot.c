#include "godot.h"

#include <stdlib.h>
#include <string.h>

Godot godot;

bool load_godot(GDExtensionInterfaceGetProcAddress find) {
    bool is_whole = true;
#define LOAD(Type, name) is_whole &= (godot.name = (GDExtensionInterface##Type)(void (*)(void))find(#name)) != NULL;
    GODOT_FUNCTIONS(LOAD)
    return is_whole;
}

String name_of(const char *name) {
    String made;
    godot.string_name_new_with_latin1_chars(&made, name, false);
    return made;
}

void free_name(String *name) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(name);
}

void make_from(Variant *result, GDExtensionVariantType type, void *value) {
    godot.get_variant_from_type_constructor(type)(result, value);
}

void make_empty(Variant *result, GDExtensionVariantType type) {
    GDExtensionCallError error;
    godot.variant_construct(type, result, NULL, 0, &error);
}

void *inside(GDExtensionConstVariantPtr variant, GDExtensionVariantType type) {
    return godot.variant_get_ptr_internal_getter(type)((GDExtensionVariantPtr)variant);
}

void call_with(Variant *subject, const String *method, const GDExtensionConstVariantPtr *arguments, int count) {
    GDExtensionCallError error;
    Variant result;
    godot.variant_call(subject, method, arguments, count, &result, &error);
    godot.variant_destroy(&result);
}

void make_bytes(Variant *result, const uint8_t *bytes, size_t length) {
    int64_t count = (int64_t)length;
    String resize = name_of("resize");
    Variant size;
    make_from(&size, GDEXTENSION_VARIANT_TYPE_INT, &count);
    make_empty(result, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    call_with(result, &resize, (GDExtensionConstVariantPtr[]){&size}, 1);
    free_name(&resize);
    void *array = inside(result, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    if (length > 0) {
        memcpy(godot.packed_byte_array_operator_index(array, 0), bytes, length);
    }
}

static char32_t read_unit(const char **rest) {
    char digits[5] = {0};
    memcpy(digits, *rest, 4);
    *rest += 4;
    return (char32_t)strtoul(digits, NULL, 16);
}

/* `*rest` is just past the backslash. */
static char32_t read_escape(const char **rest) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    char letter = *(*rest)++;
    if (letter != 'u') {
        const char *known = strchr(letters, letter);
        return (char32_t)(known ? meanings[known - letters] : letter);
    }
    char32_t unit = read_unit(rest);
    if ((unit & 0xfc00) != 0xd800 || strncmp(*rest, "\\u", 2) != 0) {
        return unit;
    }
    *rest += 2;
    return 0x10000 + ((unit & 0x3ff) << 10) + (read_unit(rest) & 0x3ff);
}

static char32_t read_character(const char **rest) {
    uint8_t first = (uint8_t)*(*rest)++;
    int more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    char32_t character = more ? first & (0x3f >> more) : first;
    while (more--) {
        character = character << 6 | (*(*rest)++ & 0x3f);
    }
    return character;
}

static bool is_plain(const char *text, size_t length) {
    uint8_t odd = 0;
    for (size_t place = 0; place < length; place++) {
        odd |= (uint8_t)((int8_t)text[place] <= 0) | (uint8_t)(text[place] == '\\');
    }
    return !odd;
}

/* Godot's own decoder would drop a byte order mark at the start, and whatever follows a NUL. */
void make_text(Variant *result, const char *text, size_t length, bool is_escaped) {
    String string;
    if (is_plain(text, length)) {
        godot.string_new_with_latin1_chars_and_len(&string, text, (GDExtensionInt)length);
    } else {
        char32_t *characters = godot.mem_alloc(length * sizeof *characters);
        GDExtensionInt count = 0;
        for (const char *rest = text; rest < text + length;) {
            char32_t character = read_character(&rest);
            character = is_escaped && character == '\\' ? read_escape(&rest) : character;
            characters[count++] = character ? character : 0xfffd;
        }
        godot.string_new_with_utf32_chars_and_len(&string, characters, count);
        godot.mem_free(characters);
    }
    make_from(result, GDEXTENSION_VARIANT_TYPE_STRING, &string);
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
}

const uint8_t *bytes_of(GDExtensionConstVariantPtr array, size_t *length) {
    String size = name_of("size");
    GDExtensionCallError error;
    Variant count;
    godot.variant_call((GDExtensionVariantPtr)array, &size, NULL, 0, &count, &error);
    free_name(&size);
    *length = (size_t)(*(int64_t *)inside(&count, GDEXTENSION_VARIANT_TYPE_INT));
    const void *own = inside(array, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    return *length > 0 ? godot.packed_byte_array_operator_index_const(own, 0) : NULL;
}

char *utf8_of(GDExtensionConstVariantPtr string, size_t *length) {
    const String *own = inside(string, GDEXTENSION_VARIANT_TYPE_STRING);
    GDExtensionInt size = godot.string_to_utf8_chars(own, NULL, 0);
    char *text = godot.mem_alloc((size_t)size + 1);
    godot.string_to_utf8_chars(own, text, size);
    text[size] = '\0';
    *length = (size_t)size;
    return text;
}
