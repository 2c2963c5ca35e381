import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import rulesmith.Completion;
import rulesmith.Context;
import rulesmith.Finding;
import rulesmith.Frozen;
import rulesmith.Generator;
import rulesmith.Outline;
import rulesmith.Pack;
import rulesmith.Part;
import rulesmith.RulesmithException;
import rulesmith.Sample;
import rulesmith.Value;

/** Each typed member says what the JSON says. */
class ResultsTest {
    private final Pack pack = Pack.fromSources(Map.of("a.rules", """
            input level: whole 1..20
            tags unused
            culture smiths {}
            slot hue: list
            symbols Red, Rain, Snow
            symbol Moon { size = 1.5; lit: true }
            joins tied
            <a> ::= (Rain @ 3 | Snow) tied <moon> "lune"
            <moon> ::= hue:(Red)+ Moon
            fact sky = "clair"
            """));
    private final Generator generator = pack.generator(new Context().culture("smiths"));

    @Test
    void completion() {
        Completion result = generator.complete(List.of("Snow", "Red", "Moon", "Mon"), "s", Long.MAX_VALUE);
        assertEquals(List.of("s", Long.MAX_VALUE, "lune"), List.of(result.seed(), result.index(), result.text()));
        assertEquals(List.of(Optional.of("smiths"), Optional.empty()), List.of(result.culture(), result.tier()));
        assertEquals(Completion.Status.DEGRADED, result.status());
        assertEquals(List.of("Snow", "Red", "Moon"), result.parts().stream().map(Part::name).toList());
        assertEquals(OptionalInt.of(2), result.parts().get(1).consumer());
        assertEquals("tied", result.joins().get(0).kind());
        assertEquals("clair", result.facts().get("sky").asString());

        Map<String, Value> moon = result.parts().get(2).values();
        assertEquals(1.5, moon.get("size").asDouble());
        assertEquals(1, moon.get("hue").asList().size());
        assertTrue(moon.get("lit").asBoolean());
        assertThrows(IllegalStateException.class, () -> moon.get("size").asString());

        Finding finding = result.findings().get(0);
        assertEquals(List.of(Finding.Kind.UNKNOWN, OptionalInt.of(3), Optional.of("Moon")),
                List.of(finding.kind(), finding.position(), finding.suggestion()));
    }

    @Test
    void outlineOddsAndWarnings() {
        Outline.Input level = pack.outline().inputs().get(0);
        assertEquals(List.of("level", "whole", 20.0), List.of(level.name(), level.type(), level.high().getAsDouble()));
        assertEquals("smiths", pack.outline().cultures().get(0).name());
        assertEquals(List.of("unused"), pack.outline().tags());
        assertEquals(0.75, generator.odds().expected().get("Rain"));
        assertEquals(1.0, generator.odds().rules().get("a").get(0).chance());
        assertTrue(pack.check().stream().anyMatch(warning -> !warning.isError() && warning.line().orElse(0) == 2));
        assertTrue(Pack.check(Map.of("a.rules", "<a> ::= <b>")).get(0).isError());
    }

    @Test
    void conditions() {
        Sample found = generator.find("any(p in <Snow>)", "s", 5, 1000).get();
        assertEquals(generator.sample("s", found.index()), found);
        assertEquals("Snow", found.parts().get(0).name());
        assertEquals(Optional.empty(), generator.find("count(p in <Moon>) > 1", "s", 0, 50));
        assertEquals(0.25, generator.chance("any(p in <Snow>)").value(), 1e-9);
        assertTrue(generator.chance("any(p in <Snow>)").isExact());
        assertThrows(RulesmithException.class, () -> generator.chance("any(p in <Hail>)"));
    }

    @Test
    void picturesAndBundles() {
        assertTrue(generator.svg("s", 0).startsWith("<svg"));
        assertEquals(Pack.PAGE_SIDE * Pack.PAGE_SIDE * 4, pack.pageRgba("Moon").length);
        assertThrows(RulesmithException.class, () -> pack.pagePng("Moon", pack.pagePng("Moon")));
        assertEquals(pack.fingerprint(), Pack.fromBundle(pack.toBundle()).fingerprint());
    }

    @Test
    void whatCantBeHeldIsRefused() {
        String frozen = generator.freeze(List.of(), "s", 7).toJson();
        for (Executable call : List.<Executable>of(
                () -> generator.sample("s", -1),
                () -> generator.complete(List.of(), "s", Long.MIN_VALUE),
                () -> new Context().set("level", Double.NaN),
                () -> Frozen.fromJson(frozen.replace("\"index\":7", "\"index\":9223372036854775808")))) {
            assertEquals(RulesmithException.Kind.USAGE, assertThrows(RulesmithException.class, call).kind());
        }
        Executable cutShort = () -> Frozen.fromJson(frozen.substring(0, 40));
        assertEquals(RulesmithException.Kind.FORMAT, assertThrows(RulesmithException.class, cutShort).kind());
        assertEquals("cut \ufffd", generator.sample("cut \ud83c", 0).seed());
    }
}
