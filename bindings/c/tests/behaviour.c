/* What the shared cases don't reach: wrong arguments, ownership, files and live packs. */
#include "check.h"

#include <rulesmith.h>

#include <string.h>

static rulesmith_error *error;

/* Whether the last call failed with this kind and these words. It frees the error. */
static int failed(const char *kind, const char *words) {
    int is_so = error && !strcmp(rulesmith_error_kind(error), kind) && strstr(rulesmith_error_message(error), words);
    if (!is_so) {
        fprintf(stderr, "the error is %s\n", error ? rulesmith_error_json(error) : "missing");
    }
    rulesmith_error_free(error);
    error = NULL;
    return is_so;
}

/* Whether a result holds these words. It frees the result. */
static int holds(char *result, const char *words) {
    int is_so = result && strstr(result, words);
    if (!is_so) {
        fprintf(stderr, "the result is %s\n", result ? result : rulesmith_error_json(error));
    }
    rulesmith_string_free(result);
    return is_so;
}

static rulesmith_pack *compile(const char *rules) {
    rulesmith_source source = {"a.rules", rules, strlen(rules)};
    return rulesmith_pack_from_sources(&source, 1, &error);
}

static rulesmith_generator *generator_of(const char *rules, const char *context) {
    rulesmith_pack *pack = compile(rules);
    rulesmith_generator *generator = rulesmith_generator_new(pack, context, &error);
    rulesmith_pack_free(pack);
    return generator;
}

static void save(const char *name, const char *content) {
    FILE *file = fopen(name, "wb");
    CHECK(file && fputs(content, file) >= 0 && fclose(file) == 0);
}

#define REFUSES(call, words) CHECK(!(call) && failed("usage", words))
#define REFUSES_NULL(call) REFUSES(call, "null pointer")

static void null_pointers_give_errors(void) {
    rulesmith_pack *pack = compile("symbol A\n<a> ::= A");
    rulesmith_generator *generator = rulesmith_generator_new(pack, NULL, &error);
    const char *gap[] = {"A", NULL};
    rulesmith_source nameless = {NULL, "", 0}, empty = {"a.rules", NULL, 3};
    size_t length = 0;
    REFUSES_NULL(rulesmith_pack_from_sources(NULL, 1, &error));
    REFUSES_NULL(rulesmith_pack_from_sources(&nameless, 1, &error));
    REFUSES_NULL(rulesmith_pack_from_sources(&empty, 1, &error));
    REFUSES_NULL(rulesmith_origin_from_sources(NULL, 1, &error));
    REFUSES_NULL(rulesmith_pack_from_bundle(NULL, &error));
    REFUSES_NULL(rulesmith_pack_from_compiled(NULL, 9, &error));
    REFUSES_NULL(rulesmith_pack_from_path(NULL, &error));
    REFUSES_NULL(rulesmith_pack_from_origin(NULL, &error));
    REFUSES_NULL(rulesmith_check_json(NULL, &error));
    REFUSES_NULL(rulesmith_pack_check_json(NULL, &error));
    REFUSES_NULL(rulesmith_pack_outline_json(NULL, &error));
    REFUSES_NULL(rulesmith_pack_fingerprint(NULL, &error));
    REFUSES_NULL(rulesmith_pack_to_bundle(NULL, &error));
    REFUSES_NULL(rulesmith_generator_new(NULL, NULL, &error));
    REFUSES_NULL(rulesmith_text(NULL, "", 0, &error));
    REFUSES_NULL(rulesmith_text(generator, NULL, 0, &error));
    REFUSES_NULL(rulesmith_sample_json(NULL, "", 0, &error));
    REFUSES_NULL(rulesmith_sample_json(generator, NULL, 0, &error));
    REFUSES_NULL(rulesmith_describe(generator, NULL, "", 0, &error));
    REFUSES_NULL(rulesmith_sample_svg(NULL, "", 0, &error));
    REFUSES_NULL(rulesmith_complete_json(generator, NULL, 1, "", 0, &error));
    REFUSES(rulesmith_complete_json(generator, gap, 2, "", 0, &error), "`writing[1]`");
    REFUSES_NULL(rulesmith_complete_describe(generator, NULL, gap, 1, "", 0, &error));
    REFUSES_NULL(rulesmith_complete_svg(generator, gap, 1, NULL, 0, &error));
    REFUSES_NULL(rulesmith_freeze(NULL, gap, 1, "", 0, &error));
    REFUSES_NULL(rulesmith_frozen_open_json(NULL, &error));
    REFUSES_NULL(rulesmith_odds_json(NULL, &error));
    REFUSES_NULL(rulesmith_page_png(NULL, NULL, "A", &length, &error));
    REFUSES_NULL(rulesmith_page_png(pack, NULL, "A", NULL, &error));
    REFUSES_NULL(rulesmith_page_rgba(pack, NULL, NULL, &error));
    REFUSES_NULL(rulesmith_sheet_from_png(NULL, 9, &error));
    REFUSES_NULL(rulesmith_run_new(NULL, &error));
    REFUSES_NULL(rulesmith_run_open(NULL, &error));
    REFUSES_NULL(rulesmith_run_next_json(NULL, generator, NULL, 0, &error));
    REFUSES_NULL(rulesmith_run_save(NULL, &error));
    REFUSES_NULL(rulesmith_live_new(NULL, NULL, &error));
    REFUSES_NULL(rulesmith_live_pack(NULL, &error));
    REFUSES_NULL(rulesmith_live_generator(NULL, NULL, &error));
    CHECK(rulesmith_live_update(NULL, "{}", &error) == RULESMITH_UPDATE_FAILED && failed("usage", "null pointer"));
    CHECK(!rulesmith_text(NULL, NULL, 0, NULL) && !rulesmith_run_index(NULL) && !rulesmith_live_revision(NULL));
    CHECK(!rulesmith_error_message(NULL) && !rulesmith_error_line(NULL));
    rulesmith_generator_free(generator);
    rulesmith_pack_free(pack);
}

static void bad_text_gives_errors(void) {
    rulesmith_pack *pack = compile("input level: whole 1..9\n<a> ::= \"x\"");
    rulesmith_generator *generator = rulesmith_generator_new(pack, "{}", &error);
    REFUSES(rulesmith_text(generator, "caf\xe9", 0, &error), "`seed` isn't UTF-8");
    REFUSES(rulesmith_pack_from_bundle("\xff", &error), "`bundle` isn't UTF-8");
    REFUSES(rulesmith_generator_new(pack, "{\"set\":", &error), "`context` isn't a JSON object");
    REFUSES(rulesmith_generator_new(pack, "[1]", &error), "`context` isn't a JSON object");
    REFUSES(rulesmith_generator_new(pack, "{\"colture\":\"a\"}", &error), "colture");
    REFUSES(rulesmith_generator_new(pack, "{\"set\":{\"level\":10}}", &error), "level");
    CHECK(!rulesmith_pack_from_bundle("{\"format\":", &error) && failed("format", ""));
    CHECK(!rulesmith_frozen_open_json("[]", &error) && failed("format", ""));
    CHECK(!compile("<a> ::= \"caf\xe9\"") && failed("rules", "UTF-8"));
    CHECK(!rulesmith_sheet_from_png((const uint8_t *)"no", 2, NULL));
    CHECK(holds(rulesmith_text(generator, "", UINT64_MAX, &error), "x"));
    CHECK(holds(rulesmith_sample_json(generator, "", UINT64_MAX, &error), "\"index\":18446744073709551615"));
    rulesmith_generator_free(generator);
    rulesmith_pack_free(pack);

    generator = generator_of("<a> ::= \"a\\u{0}b\"", NULL);
    REFUSES(rulesmith_text(generator, "", 0, &error), "NUL");
    CHECK(holds(rulesmith_sample_json(generator, "", 0, &error), "a\\u0000b"));
    rulesmith_generator_free(generator);
}

static void a_mistake_has_its_place(void) {
    CHECK(!compile("<sword> ::= \"x\"\n<a> ::= <swrod>"));
    CHECK(!strcmp(rulesmith_error_code(error), "undefined-name") && !strcmp(rulesmith_error_file(error), "a.rules"));
    CHECK(rulesmith_error_line(error) == 2 && rulesmith_error_column(error) == 10);
    CHECK(strstr(rulesmith_error_help(error), "sword") && failed("rules", "swrod"));
    CHECK(holds(rulesmith_check_json("{\"sources\":{\"a.rules\":\"<a> ::= <b>\"}}", &error), "undefined-name"));
}

static void a_pack_tells_of_itself(void) {
    rulesmith_pack *pack = compile("input level: whole 1..9\nsymbol A\n<a> ::= A");
    char *bundle = rulesmith_pack_to_bundle(pack, &error), *fingerprint = rulesmith_pack_fingerprint(pack, &error);
    rulesmith_pack *copy = rulesmith_pack_from_bundle(bundle, &error);
    CHECK(strlen(fingerprint) == 16 && holds(rulesmith_pack_fingerprint(copy, &error), fingerprint));
    CHECK(holds(rulesmith_pack_outline_json(pack, &error), "\"name\":\"level\""));
    uint8_t *pixels = rulesmith_page_rgba(pack, NULL, "A", &error);
    size_t opacity = 0;
    for (size_t pixel = 0; pixel < RULESMITH_PAGE_SIDE * RULESMITH_PAGE_SIDE; pixel++) {
        opacity += pixels[4 * pixel + 3];
    }
    CHECK(opacity > 0);
    rulesmith_bytes_free(pixels);
    rulesmith_string_free(fingerprint);
    rulesmith_string_free(bundle);
    rulesmith_pack_free(copy);
    rulesmith_pack_free(pack);
}

static void a_live_pack_keeps_its_last_good_rules(void) {
    const char *origin = "{\"paths\":[\"live.rules\"]}";
    save("live.rules", "<a> ::= <");
    rulesmith_live *live = rulesmith_live_new(origin, NULL, &error);
    CHECK(live && !rulesmith_live_generator(live, NULL, &error) && failed("rules", "live.rules"));
    save("live.rules", "<a> ::= \"one\"");
    CHECK(rulesmith_live_update(live, origin, &error) == RULESMITH_UPDATE_RELOADED);
    CHECK(rulesmith_live_update(live, origin, &error) == RULESMITH_UPDATE_UNCHANGED);
    save("live.rules", "<a> ::= <b>");
    CHECK(rulesmith_live_update(live, origin, &error) == RULESMITH_UPDATE_FAILED && failed("rules", "live.rules"));
    CHECK(!rulesmith_pack_from_path("live.rules", &error) && failed("rules", "live.rules"));
    CHECK(!rulesmith_pack_from_path("absent.rules", &error) && failed("io", "absent.rules"));
    rulesmith_generator *old = rulesmith_live_generator(live, NULL, &error);

    rulesmith_source two = {"a.rules", "<a> ::= \"two\" and no more of this", 13};
    char *in_memory = rulesmith_origin_from_sources(&two, 1, &error);
    CHECK(rulesmith_live_update(live, in_memory, &error) == RULESMITH_UPDATE_RELOADED);
    CHECK(rulesmith_live_revision(live) == 2);
    rulesmith_pack *pack = rulesmith_live_pack(live, &error);
    rulesmith_live_free(live);
    rulesmith_generator *fresh = rulesmith_generator_new(pack, NULL, &error);
    CHECK(holds(rulesmith_text(old, "", 0, &error), "one") && holds(rulesmith_text(fresh, "", 0, &error), "two"));
    rulesmith_string_free(in_memory);
    rulesmith_generator_free(fresh);
    rulesmith_generator_free(old);
    rulesmith_pack_free(pack);
}

static const char *const CURSED = "{\"set\":{\"biome\":\"crypt\",\"cursed\":true,\"player\":\"Ada\"}}";

static void a_run_goes_on_from_its_save(void) {
    rulesmith_pack *pack = rulesmith_pack_from_path("features", &error);
    rulesmith_generator *generator = rulesmith_generator_new(pack, CURSED, &error);
    CHECK(holds(rulesmith_text(generator, "", 0, &error), "cursed"));
    rulesmith_run *run = rulesmith_run_new("world 42", &error);
    CHECK(holds(rulesmith_run_next_json(run, generator, NULL, 0, &error), "\"damage\":"));
    char *state = rulesmith_run_save(run, &error);
    rulesmith_run_free(run);
    run = rulesmith_run_open(state, &error);
    CHECK(rulesmith_run_index(run) == 1);
    CHECK(holds(rulesmith_run_next_json(run, generator, NULL, 0, &error), "\"before\":1"));
    CHECK(!rulesmith_run_open("{", &error) && failed("format", ""));
    rulesmith_string_free(state);
    rulesmith_run_free(run);
    rulesmith_generator_free(generator);
    rulesmith_pack_free(pack);
}

static void descriptions_follow_the_language(void) {
    const char *tooltip[] = {"tooltip"}, *writing[] = {"Count"};
    rulesmith_pack *pack = rulesmith_pack_from_path("features", &error);
    rulesmith_generator *english = rulesmith_generator_new(pack, CURSED, &error);
    rulesmith_generator *french = rulesmith_generator_new(pack, "{\"language\":\"fr\"}", &error);
    rulesmith_run *run = rulesmith_run_new("", &error);
    CHECK(holds(rulesmith_describe(english, "tooltip", "", 0, &error), "hello Ada"));
    CHECK(holds(rulesmith_complete_describe(french, "tooltip", writing, 1, "", 0, &error), "bonjour stranger"));
    CHECK(holds(rulesmith_run_next_json(run, english, tooltip, 1, &error), "\"tooltip\":\"hello Ada\""));
    CHECK(holds(rulesmith_sample_svg(english, "", 0, &error), "<svg"));
    CHECK(holds(rulesmith_complete_svg(english, writing, 1, "", 0, &error), "<svg"));
    REFUSES(rulesmith_describe(english, "tooltop", "", 0, &error), "tooltop");
    rulesmith_run_free(run);
    rulesmith_generator_free(french);
    rulesmith_generator_free(english);
    rulesmith_pack_free(pack);
}

static void questions_are_answered(void) {
    rulesmith_generator *generator = generator_of("symbols A, B\n<a> ::= A @ 3 | B", NULL);
    CHECK(holds(rulesmith_chance_json(generator, "any(p in <B>)", &error), "\"chance\":0.25"));
    CHECK(holds(rulesmith_find_json(generator, "any(p in <B>)", "", 0, 1000, &error), "\"name\":\"B\""));
    char *none = rulesmith_find_json(generator, "any(p in <A>) and any(p in <B>)", "", 0, 10, &error);
    CHECK(none && !strcmp(none, "null"));
    CHECK(!rulesmith_chance_json(generator, "any(", &error) && failed("rules", "condition"));
    REFUSES_NULL(rulesmith_find_json(generator, NULL, "", 0, 1, &error));
    rulesmith_string_free(none);
    rulesmith_generator_free(generator);
}

static void a_compiled_pack_opens_unless_it_is_damaged(void) {
    static uint8_t bytes[1 << 16];
    FILE *file = fopen("features.compiled", "rb");
    CHECK(file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    CHECK(fclose(file) == 0);
    rulesmith_pack *packs[] = {rulesmith_pack_from_compiled(bytes, length, &error),
                               rulesmith_pack_from_path("features.compiled", &error)};
    for (int place = 0; place < 2; place++) {
        rulesmith_generator *generator = rulesmith_generator_new(packs[place], "{\"language\":\"fr\"}", &error);
        CHECK(holds(rulesmith_describe(generator, "tooltip", "", 0, &error), "bonjour stranger"));
        rulesmith_generator_free(generator);
        rulesmith_pack_free(packs[place]);
    }
    CHECK(!rulesmith_pack_from_compiled(bytes, length - 1, &error) && failed("format", "cut short"));
    bytes[length - 1] ^= 1;
    CHECK(!rulesmith_pack_from_compiled(bytes, length, &error) && failed("format", "damaged"));
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && !strcmp(rulesmith_version(), argv[1]));
    null_pointers_give_errors();
    bad_text_gives_errors();
    a_mistake_has_its_place();
    a_pack_tells_of_itself();
    a_live_pack_keeps_its_last_good_rules();
    a_run_goes_on_from_its_save();
    descriptions_follow_the_language();
    questions_are_answered();
    a_compiled_pack_opens_unless_it_is_damaged();
    CHECK(!error);
    return 0;
}
