/* The class RulesmithHandle, which owns one object of the library, or none. Only the add-on's scripts use it.
 *
 * A handle's object never changes, and goes with the last reference, so no script can hold one that is used up. A
 * method gives its result bare, or else an error's Dictionary inside a Dictionary, as {"rulesmith_failure": ERROR}. */
#include "json.h"
#include "library.h"

#include <string.h>

typedef struct {
    Object *object;
} Handle;

typedef const GDExtensionConstVariantPtr *Arguments;

typedef struct {
    const char *name;
    void (*run)(const Handle *self, Arguments arguments, Variant *result);
    int count;
    GDExtensionVariantType types[4];
} Method;

static GDExtensionClassLibraryPtr library;
static String class_name, parent_name;

static GDExtensionObjectPtr new_handle(Object *object) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    Handle *handle = godot.mem_alloc(sizeof *handle);
    handle->object = object;
    /* RefCounted does nothing with the notice that follows construction, so none is sent. */
    GDExtensionObjectPtr instance = godot.classdb_construct_object2(&parent_name);
    godot.object_set_instance(instance, &class_name, handle);
    godot.object_set_instance_binding(instance, library, handle, &no_callbacks);
    return instance;
}

static GDExtensionObjectPtr create_instance(void *class_data, GDExtensionBool notifies) {
    (void)class_data, (void)notifies;
    return new_handle(NULL);
}

static void free_instance(void *class_data, GDExtensionClassInstancePtr instance) {
    (void)class_data;
    rulesmith_internal_free(((Handle *)instance)->object);
    godot.mem_free(instance);
}

/* Null for a freed object, and for one of another class. */
static const Object *object_of(GDExtensionConstVariantPtr variant) {
    if (!godot.variant_booleanize(variant)) {
        return NULL;
    }
    GDExtensionObjectPtr instance = *(GDExtensionObjectPtr *)inside(variant, GDEXTENSION_VARIANT_TYPE_OBJECT);
    const Handle *handle = godot.object_get_instance_binding(instance, library, NULL);
    return handle ? handle->object : NULL;
}

static void make_failure(Variant *result, const char *json) {
    static const char member[] = "rulesmith_failure";
    GDExtensionBool is_set;
    Variant key, error;
    make_text(&key, member, strlen(member), false);
    make_parsed(&error, json);
    make_empty(result, GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    godot.variant_set(result, &key, &error, &is_set);
    godot.variant_destroy(&key);
    godot.variant_destroy(&error);
}

#define FAILURE(kind, message) "{\"kind\":\"" kind "\",\"code\":\"" kind "\",\"message\":\"" message "\"}"

static void make_reply(Variant *result, Reply reply, bool is_parsed) {
    if (reply.kind == REPLY_OBJECT) {
        GDExtensionObjectPtr instance = new_handle(reply.data);
        make_from(result, GDEXTENSION_VARIANT_TYPE_OBJECT, &instance);
        return;
    }
    if (reply.kind == REPLY_FAILURE) {
        make_failure(result, reply.data ? reply.data : FAILURE("limit", "there is no memory left for the result"));
    } else if (reply.kind == REPLY_BYTES) {
        make_bytes(result, reply.data, reply.length);
    } else if (!is_parsed) {
        make_text(result, reply.data, reply.length, false);
    } else if (!make_parsed(result, reply.data)) {
        make_failure(result, FAILURE("limit", "the result's values nest too deeply for Godot"));
    }
    rulesmith_bytes_free(reply.data);
}

/* send(request: String, other: RulesmithHandle, is_parsed: bool) */
static void send_request(const Handle *self, Arguments arguments, Variant *result) {
    size_t length;
    char *request = strict_json_of(arguments[0], &length);
    Reply reply;
    rulesmith_internal_call(self->object, object_of(arguments[1]), request, length, &reply);
    godot.mem_free(request);
    make_reply(result, reply, godot.variant_booleanize(arguments[2]));
}

/* open_compiled(bytes: PackedByteArray) */
static void open_compiled(const Handle *self, Arguments arguments, Variant *result) {
    (void)self;
    size_t length;
    const uint8_t *bytes = bytes_of(arguments[0], &length);
    Reply reply;
    rulesmith_internal_compiled(bytes, length, &reply);
    make_reply(result, reply, false);
}

/* draw(seed: String, index: int, is_whole_sample: bool) */
static void draw(const Handle *self, Arguments arguments, Variant *result) {
    int64_t index = *(int64_t *)inside(arguments[1], GDEXTENSION_VARIANT_TYPE_INT);
    if (index < 0) {
        make_failure(result, FAILURE("usage", "an index can't be negative"));
        return;
    }
    bool is_whole_sample = godot.variant_booleanize(arguments[2]);
    size_t length;
    char *seed = utf8_of(arguments[0], &length);
    Reply reply;
    rulesmith_internal_draw(self->object, seed, length, (uint64_t)index, is_whole_sample, &reply);
    godot.mem_free(seed);
    make_reply(result, reply, is_whole_sample);
}

/* report(message: String, file: String, line: int, is_error: bool). Unlike push_error, it can name the place. */
static void report(const Handle *self, Arguments arguments, Variant *result) {
    (void)self, (void)result;
    size_t length;
    char *message = utf8_of(arguments[0], &length), *file = utf8_of(arguments[1], &length);
    int64_t line = *(int64_t *)inside(arguments[2], GDEXTENSION_VARIANT_TYPE_INT);
    GDExtensionInterfacePrintError print =
        godot.variant_booleanize(arguments[3]) ? godot.print_error : godot.print_warning;
    print(message, "rules", file, (int32_t)line, false);
    godot.mem_free(message);
    godot.mem_free(file);
}

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
static Method methods[] = {
    {"send", send_request, 3, {TYPE(STRING), TYPE(OBJECT), TYPE(BOOL)}},
    {"open_compiled", open_compiled, 1, {TYPE(PACKED_BYTE_ARRAY)}},
    {"draw", draw, 3, {TYPE(STRING), TYPE(INT), TYPE(BOOL)}},
    {"report", report, 4, {TYPE(STRING), TYPE(STRING), TYPE(INT), TYPE(BOOL)}},
};

static void call(void *method_data, GDExtensionClassInstancePtr self, Arguments arguments, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const Method *method = method_data;
    if (count < method->count) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, method->count};
        return;
    }
    for (int place = 0; place < method->count; place++) {
        if (godot.variant_get_type(arguments[place]) != method->types[place]) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, place, method->types[place]};
            return;
        }
    }
    method->run(self, arguments, result);
}

/* As a method of any number of arguments, which Godot always calls with Variants. */
static void register_method(Method *method) {
    enum { USAGE_NIL_IS_VARIANT = 1 << 17 };
    String name = name_of(method->name), empty = {0};
    GDExtensionPropertyInfo anything = {TYPE(NIL), &empty, &empty, 0, &empty, USAGE_NIL_IS_VARIANT};
    GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = method,
        .call_func = call,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = true,
        .return_value_info = &anything,
    };
    godot.classdb_register_extension_class_method(library, &class_name, &info);
    free_name(&name);
}

/* Scripts get their first handle from the engine's metadata, because the class is hidden. With an exposed one,
 * Godot 4.6 crashes at the end of a project's first headless import or export. A null `instance` withdraws it. */
static void publish(GDExtensionObjectPtr instance) {
    static const char member[] = "rulesmith_handle";
    String engine_name = name_of("Engine"), set_meta = name_of("set_meta");
    GDExtensionObjectPtr singleton = godot.global_get_singleton(&engine_name);
    Variant engine, key, value;
    make_from(&engine, TYPE(OBJECT), &singleton);
    make_text(&key, member, strlen(member), false);
    godot.variant_new_nil(&value);
    if (instance) {
        make_from(&value, TYPE(OBJECT), &instance);
    }
    call_with(&engine, &set_meta, (GDExtensionConstVariantPtr[]){&key, &value}, 2);
    godot.variant_destroy(&value);
    godot.variant_destroy(&key);
    godot.variant_destroy(&engine);
    free_name(&set_meta);
    free_name(&engine_name);
}

static void initialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    class_name = name_of("RulesmithHandle");
    parent_name = name_of("RefCounted");
    GDExtensionClassCreationInfo4 info = {
        .create_instance_func = create_instance,
        .free_instance_func = free_instance,
    };
    godot.classdb_register_extension_class4(library, &class_name, &parent_name, &info);
    for (size_t method = 0; method < sizeof methods / sizeof *methods; method++) {
        register_method(&methods[method]);
    }
    publish(new_handle(NULL));
}

static void deinitialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        publish(NULL);
        godot.classdb_unregister_extension_class(library, &class_name);
        free_name(&class_name);
        free_name(&parent_name);
    }
}

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED GDExtensionBool rulesmith_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr own,
                                              GDExtensionInitialization *start) {
    library = own;
    *start = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return load_godot(find);
}
