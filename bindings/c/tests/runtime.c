/* Prints five steps of a run of features.compiled, with their tooltips. It is linked with the runtime alone. */
#include "check.h"

#include <rulesmith.h>

#include <string.h>

static void check_refused(const char *path, const char *words) {
    rulesmith_error *error = NULL;
    CHECK(!rulesmith_pack_from_path(path, &error) && strstr(rulesmith_error_message(error), words));
    rulesmith_error_free(error);
}

int main(void) {
    check_refused("features", "needs the full build");
    check_refused("features/drop.rules", "needs the full build");
    check_refused("missing.compiled", "can't read `missing.compiled`");

    rulesmith_pack *pack = rulesmith_pack_from_path("features.compiled", NULL);
    rulesmith_generator *generator = rulesmith_generator_new(pack, NULL, NULL);
    rulesmith_run *run = rulesmith_run_new("s", NULL);
    const char *tooltip = "tooltip";
    for (int step = 0; step < 5; step++) {
        char *drop = rulesmith_run_next_json(run, generator, &tooltip, 1, NULL), *state = rulesmith_run_save(run, NULL);
        CHECK(drop && state);
        puts(drop);
        rulesmith_run_free(run);
        run = rulesmith_run_open(state, NULL);
        rulesmith_string_free(state);
        rulesmith_string_free(drop);
    }
    rulesmith_run_free(run);
    rulesmith_generator_free(generator);
    rulesmith_pack_free(pack);
    return 0;
}
