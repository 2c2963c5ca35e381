// The header as C++, with one generator shared by threads, and used again while the program ends.
#include "check.h"

#include <rulesmith.h>

#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace {

using Generator = std::unique_ptr<rulesmith_generator, decltype(&rulesmith_generator_free)>;

Generator compile(const std::string &rules) {
    const rulesmith_source source{"a.rules", rules.data(), rules.size()};
    rulesmith_pack *pack = rulesmith_pack_from_sources(&source, 1, nullptr);
    Generator generator(rulesmith_generator_new(pack, nullptr, nullptr), rulesmith_generator_free);
    rulesmith_pack_free(pack);
    CHECK(generator);
    return generator;
}

std::string story(const Generator &generator) {
    std::string told;
    for (uint64_t index = 0; index < 200; index++) {
        char *text = rulesmith_text(generator.get(), "world 42", index, nullptr);
        CHECK(text);
        told += text;
        rulesmith_string_free(text);
    }
    return told;
}

const char *const RULES = R"(<a> ::= ("x" | "y" | "z"){1..9})";

struct Farewell {
    Generator generator = compile(RULES);
    ~Farewell() {
        CHECK(!story(generator).empty());
    }
} farewell;

} // namespace

int main() {
    const std::string expected = story(farewell.generator);
    std::vector<std::thread> threads;
    for (int thread = 0; thread < 4; thread++) {
        threads.emplace_back(
            [&] { CHECK(story(farewell.generator) == expected && story(compile(RULES)) == expected); });
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
}
