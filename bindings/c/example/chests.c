/* Opens a chest each time that Enter is pressed. Run it beside chest.rules: save that file meanwhile, and the next
 * chest follows it. */
#include <rulesmith.h>

#include <stdio.h>

static void report(rulesmith_error *error) {
    fprintf(stderr, "%s\n", rulesmith_error_message(error));
    if (rulesmith_error_help(error)) {
        fprintf(stderr, "help: %s\n", rulesmith_error_help(error));
    }
    rulesmith_error_free(error);
}

static void open_chest(const rulesmith_live *live, uint64_t chest) {
    rulesmith_error *error = NULL;
    rulesmith_generator *generator = rulesmith_live_generator(live, NULL, &error);
    char *text = generator ? rulesmith_text(generator, "world 42", chest, &error) : NULL;
    if (text) {
        printf("The chest holds %s.\n", text);
    } else {
        report(error);
    }
    rulesmith_string_free(text);
    rulesmith_generator_free(generator);
}

int main(void) {
    const char *origin = "{\"paths\": [\"chest.rules\"]}";
    rulesmith_error *error = NULL;
    rulesmith_live *live = rulesmith_live_new(origin, "{\"set\": {\"level\": 5}}", &error);
    if (!live) {
        report(error);
        return 1;
    }
    uint64_t chest = 0;
    do {
        if (rulesmith_live_update(live, origin, &error) == RULESMITH_UPDATE_FAILED) {
            report(error);
        }
        open_chest(live, chest++);
    } while (getchar() != EOF);
    rulesmith_live_free(live);
    return 0;
}
