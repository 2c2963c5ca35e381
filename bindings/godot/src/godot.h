/* Godot's functions, and making and reading its values. Each `make_` writes over a Variant that is nil or unset. */
#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>

/* Large enough for builds of Godot in double precision too. */
typedef struct {
    uint64_t opaque[5];
} Variant;

/* A String or a StringName. */
typedef struct {
    void *opaque;
} String;

#define GODOT_FUNCTIONS(X)                                                                                             \
    X(ClassdbConstructObject2, classdb_construct_object2)                                                              \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                               \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                                    \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                             \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                                \
    X(GlobalGetSingleton, global_get_singleton)                                                                        \
    X(MemAlloc, mem_alloc)                                                                                             \
    X(MemFree, mem_free)                                                                                               \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                                           \
    X(ObjectSetInstance, object_set_instance)                                                                          \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                                           \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                                  \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                                       \
    X(PrintError, print_error)                                                                                         \
    X(PrintWarning, print_warning)                                                                                     \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                                                 \
    X(StringNewWithLatin1CharsAndLen, string_new_with_latin1_chars_and_len)                                            \
    X(StringNewWithUtf32CharsAndLen, string_new_with_utf32_chars_and_len)                                              \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                                         \
    X(VariantBooleanize, variant_booleanize)                                                                           \
    X(VariantCall, variant_call)                                                                                       \
    X(VariantConstruct, variant_construct)                                                                             \
    X(VariantDestroy, variant_destroy)                                                                                 \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                             \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                                   \
    X(VariantGetType, variant_get_type)                                                                                \
    X(VariantNewNil, variant_new_nil)                                                                                  \
    X(VariantSet, variant_set)

#define DECLARE(Type, name) GDExtensionInterface##Type name;
typedef struct {
    GODOT_FUNCTIONS(DECLARE)
} Godot;
#undef DECLARE

extern Godot godot;

/* False if this Godot lacks a function. */
bool load_godot(GDExtensionInterfaceGetProcAddress find);

String name_of(const char *name);
void free_name(String *name);

void make_from(Variant *result, GDExtensionVariantType type, void *value);
void make_empty(Variant *result, GDExtensionVariantType type);
void make_bytes(Variant *result, const uint8_t *bytes, size_t length);

/* `text` is valid UTF-8, with JSON's escapes if `is_escaped`. */
void make_text(Variant *result, const char *text, size_t length, bool is_escaped);

/* What a Variant holds, which must be of that type. */
void *inside(GDExtensionConstVariantPtr variant, GDExtensionVariantType type);

/* Calls a method, and drops its result. */
void call_with(Variant *subject, const String *method, const GDExtensionConstVariantPtr *arguments, int count);

/* The content of a PackedByteArray's Variant, which lasts as long as that does. Null if it is empty. */
const uint8_t *bytes_of(GDExtensionConstVariantPtr array, size_t *length);

/* The text of a String's Variant, with a NUL after it. Give it to `godot.mem_free`. */
char *utf8_of(GDExtensionConstVariantPtr string, size_t *length);
