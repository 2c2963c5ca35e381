/* Runs the shared cases in the working folder, and prints the results for judge.js. An argument caps their counts. */
#include "check.h"

#include <rulesmith.h>

#include <string.h>

enum { NAME, CALL, BUNDLE, CONTEXT, SEED, FROM, COUNT, ARGUMENT, EXPECTED, ERROR, SOURCES, COLUMNS };
enum { MOST_ENTRIES = 4096 };

static char *read_file(const char *name) {
    FILE *file = fopen(name, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    char *content = calloc(size + 1, 1);
    rewind(file);
    CHECK(content && fread(content, 1, size, file) == size);
    fclose(file);
    return content;
}

/* Ends the field at `*rest` and moves past it. */
static char *cut(char **rest, const char *ends) {
    char *field = *rest;
    *rest += strcspn(field, ends);
    if (**rest) {
        *(*rest)++ = '\0';
    }
    return field;
}

/* Decodes the next JSON string of `*rest` in place, or gives NULL. The cases use no other escapes than these. */
static const char *next_string(char **rest) {
    static const char escaped[] = "\"\\nt", meant[] = "\"\\\n\t";
    char *start = strchr(*rest, '"');
    if (!start) {
        return NULL;
    }
    char *from = ++start, *to = start;
    for (; *from != '"'; from++, to++) {
        const char *escape = *from == '\\' ? strchr(escaped, from[1]) : NULL;
        CHECK(escape || *from != '\\');
        *to = escape ? meant[escape - escaped] : *from;
        from += escape != NULL;
    }
    *to = '\0';
    *rest = from + 1;
    return start;
}

static int row;
static unsigned long step;
static rulesmith_error *error;

static void print_bytes(const uint8_t *bytes, size_t length) {
    printf("%d\t%lu\thex\t", row, step);
    for (size_t place = 0; place < length; place++) {
        printf("%02x", bytes[place]);
    }
    printf("\n");
}

static void print_text(char *text) {
    if (text) {
        print_bytes((const uint8_t *)text, strlen(text));
    }
    rulesmith_string_free(text);
}

static void print_json(const char *form, char *json) {
    if (json) {
        printf("%d\t%lu\t%s\t%.*s\n", row, step, form, (int)strcspn(json, "\n"), json);
    }
    rulesmith_string_free(json);
}

/* Each step goes through a save, as if the game had stopped there. */
static void print_step(rulesmith_run **run, const rulesmith_generator *generator) {
    print_json("json", rulesmith_run_next_json(*run, generator, NULL, 0, &error));
    char *state = rulesmith_run_save(*run, NULL);
    rulesmith_run_free(*run);
    CHECK((*run = rulesmith_run_open(state, NULL)));
    rulesmith_string_free(state);
}

static void run_case(char **field, const rulesmith_pack *pack, unsigned long count) {
    static const char *writing[MOST_ENTRIES];
    const char *call = field[CALL], *seed = next_string(&field[SEED]);
    size_t entries = 0;
    while ((writing[entries] = next_string(&field[ARGUMENT]))) {
        CHECK(++entries < MOST_ENTRIES);
    }
    rulesmith_generator *generator = NULL;
    rulesmith_run *run = strcmp(call, "run") ? NULL : rulesmith_run_new(seed, &error);
    if (strcmp(call, "check") && strcmp(call, "page")) {
        generator = rulesmith_generator_new(pack, *field[CONTEXT] ? field[CONTEXT] : NULL, &error);
    }
    for (step = 0; step < count && !error; step++) {
        uint64_t index = strtoull(field[FROM], NULL, 10) + step;
        if (!strcmp(call, "sample")) {
            print_json("json", rulesmith_sample_json(generator, seed, index, &error));
        } else if (!strcmp(call, "text")) {
            print_text(rulesmith_text(generator, seed, index, &error));
        } else if (!strcmp(call, "describe")) {
            print_text(rulesmith_describe(generator, field[ARGUMENT], seed, index, &error));
        } else if (!strcmp(call, "complete")) {
            print_json("json", rulesmith_complete_json(generator, writing, entries, seed, index, &error));
        } else if (!strcmp(call, "freeze")) {
            char *frozen = rulesmith_freeze(generator, writing, entries, seed, index, &error);
            print_json("value", frozen ? rulesmith_frozen_open_json(frozen, &error) : NULL);
            print_json("json", frozen);
        } else if (!strcmp(call, "run")) {
            print_step(&run, generator);
        } else if (!strcmp(call, "check")) {
            print_json("value", rulesmith_pack_check_json(pack, &error));
        } else if (!strcmp(call, "odds")) {
            print_json("value", rulesmith_odds_json(generator, &error));
        } else {
            CHECK(!strcmp(call, "page"));
            size_t length = 0;
            uint8_t *png = rulesmith_page_png(pack, NULL, field[ARGUMENT], &length, &error);
            if (png) {
                print_bytes(png, length);
            }
            rulesmith_bytes_free(png);
        }
    }
    rulesmith_run_free(run);
    rulesmith_generator_free(generator);
}

int main(int argc, char **argv) {
    unsigned long most = argc > 1 ? strtoul(argv[1], NULL, 10) : (unsigned long)-1;
    char *table = read_file("cases.tsv"), *rest = table;
    const char *loaded = "";
    rulesmith_pack *pack = NULL;
    for (row = 0; *rest; row++) {
        char *line = cut(&rest, "\n"), *field[COLUMNS];
        for (int column = 0; column < COLUMNS; column++) {
            field[column] = cut(&line, "\t");
        }
        if (!pack || strcmp(loaded, field[BUNDLE])) {
            char *bundle = read_file(loaded = field[BUNDLE]);
            rulesmith_pack_free(pack);
            pack = rulesmith_pack_from_bundle(bundle, &error);
            free(bundle);
        }
        if (pack) {
            unsigned long count = strtoul(field[COUNT], NULL, 10);
            run_case(field, pack, count < most ? count : most);
        }
        if (error) {
            printf("%d\t0\terror\t%s\n", row, rulesmith_error_json(error));
            rulesmith_error_free(error);
            error = NULL;
        }
    }
    rulesmith_pack_free(pack);
    free(table);
    return 0;
}
