/* Prints the nanoseconds that the story's text costs from C. */
#include <rulesmith.h>

#include <stdio.h>
#include <time.h>

enum { ROUNDS = 300, CALLS = 1000 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(void) {
    rulesmith_pack *pack = rulesmith_pack_from_path("story.rules", NULL);
    rulesmith_generator *generator = rulesmith_generator_new(pack, NULL, NULL);
    double fastest = 1e18;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        double start = now();
        for (uint64_t index = round * CALLS; index < (round + 1) * CALLS; index++) {
            char *text = rulesmith_text(generator, "world 42", index, NULL);
            if (!text) {
                return 1;
            }
            rulesmith_string_free(text);
        }
        double taken = now() - start;
        fastest = taken < fastest ? taken : fastest;
    }
    printf("%.0f\n", fastest / CALLS);
    rulesmith_generator_free(generator);
    rulesmith_pack_free(pack);
    return 0;
}
