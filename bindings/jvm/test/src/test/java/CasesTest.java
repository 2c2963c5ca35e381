import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import rulesmith.Context;
import rulesmith.Frozen;
import rulesmith.Generator;
import rulesmith.Pack;
import rulesmith.RulesmithException;
import rulesmith.Run;

/** The cases that every host is tested on. */
class CasesTest {
    private final Path folder = Path.of(System.getProperty("cases"));
    private final Map<String, Pack> packs = new HashMap<>();

    @TestFactory
    Stream<DynamicTest> givesTheProgramsAnswers() throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve("cases.json"))).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(row -> DynamicTest.dynamicTest(row.get("name").getAsString(), () -> check(row)));
    }

    private void check(JsonObject row) throws IOException {
        if (row.get("error").isJsonNull()) {
            play(row, Files.readAllLines(folder.resolve(row.get("expected").getAsString())));
            return;
        }
        RulesmithException error = assertThrows(RulesmithException.class, () -> play(row, List.of("")));
        Map<String, Object> members = Map.of("kind", error.kind().name().toLowerCase(Locale.ROOT), "code", error.code(),
                "file", error.file().orElse(""), "line", error.line().orElse(0), "column", error.column().orElse(0));
        row.getAsJsonObject("error").asMap()
                .forEach((name, value) -> assertEquals(value.getAsString(), members.get(name).toString(), name));
    }

    private void play(JsonObject row, List<String> lines) throws IOException {
        Pack pack = packOf(row);
        Generator generator = pack.generator(contextOf(row.getAsJsonObject("context")));
        String seed = row.get("seed").getAsString();
        JsonElement argument = row.get("argument");
        List<String> writing = argument instanceof JsonArray entries
                ? entries.asList().stream().map(JsonElement::getAsString).toList()
                : null;
        Run run = null;
        long index = row.get("from").getAsLong();
        for (String line : lines) {
            switch (row.get("call").getAsString()) {
                case "sample" -> assertEquals(line, generator.sample(seed, index).toJson());
                case "text" -> assertEquals(stringOf(line), generator.text(seed, index));
                case "describe" ->
                    assertEquals(stringOf(line), generator.describe(argument.getAsString(), seed, index));
                case "complete" -> assertEquals(line, generator.complete(writing, seed, index).toJson());
                case "freeze" -> {
                    assertEquals(line, generator.freeze(writing, seed, index).toJson().strip());
                    assertEquals(line, Frozen.fromJson(line).toJson().strip());
                }
                case "run" -> {
                    run = run == null ? new Run(seed) : index % 7 == 3 ? Run.fromJson(run.toJson()) : run;
                    assertEquals(line, generator.next(run).toJson());
                }
                case "odds" -> assertSameJson(line, generator.odds().toJson());
                case "check" -> assertSameJson(line, "{\"diagnostics\":" + pack.check() + "}");
                case "page" -> assertEquals(line, HexFormat.of().formatHex(pack.pagePng(argument.getAsString())));
                default -> throw new AssertionError("unknown call");
            }
            index++;
        }
    }

    private static String stringOf(String json) {
        return JsonParser.parseString(json).getAsString();
    }

    private static void assertSameJson(String expected, String actual) {
        assertEquals(JsonParser.parseString(expected), JsonParser.parseString(actual));
    }

    private Pack packOf(JsonObject row) throws IOException {
        String bundle = row.get("bundle").getAsString();
        if (row.get("sources") instanceof JsonObject files) {
            Map<String, String> sources = new HashMap<>();
            files.asMap().forEach((name, text) -> sources.put(name, text.getAsString()));
            return packs.computeIfAbsent(bundle, name -> Pack.fromSources(sources));
        }
        String text = Files.readString(folder.resolve(bundle));
        return packs.computeIfAbsent(bundle, name -> Pack.fromBundle(text));
    }

    private static Context contextOf(JsonObject json) {
        Context context = new Context();
        for (var member : json.entrySet()) {
            JsonElement value = member.getValue();
            context = switch (member.getKey()) {
                case "culture" -> context.culture(value.getAsString());
                case "phase" -> context.phase(value.getAsString());
                case "start" -> context.start(value.getAsString());
                case "language" -> context.language(value.getAsString());
                default -> withAll(context, member.getKey().equals("let"), value.getAsJsonObject());
            };
        }
        return context;
    }

    private static Context withAll(Context context, boolean isRemembered, JsonObject values) {
        for (String name : values.keySet()) {
            JsonPrimitive value = values.getAsJsonPrimitive(name);
            context = isRemembered ? context.remember(name, value.getAsString())
                    : value.isNumber() ? context.set(name, value.getAsDouble())
                    : value.isBoolean() ? context.set(name, value.getAsBoolean())
                    : context.set(name, value.getAsString());
        }
        return context;
    }
}
