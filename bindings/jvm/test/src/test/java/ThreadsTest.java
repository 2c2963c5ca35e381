import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rulesmith.Context;
import rulesmith.Generator;
import rulesmith.LivePack;
import rulesmith.Pack;

/** Threads, stacks and memory. */
class ThreadsTest {
    private static Map<String, String> rules(Object version) {
        return Map.of("a.rules", "symbol Gold { n: whole 1..9000 }\n<a> ::= Gold \"" + version + " <Gold.n>\"");
    }

    /** An instance's memory is on the heap, so this counts it too. */
    private static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static void assertFlat(int turns, IntConsumer work) {
        IntStream.range(0, turns / 10).forEach(work);
        long early = heapInUse();
        IntStream.range(turns / 10, turns).forEach(work);
        long growth = heapInUse() - early;
        assertTrue(growth < 1 << 20, "grew by " + growth);
    }

    @Test
    void threadsGetTheSameSamplesWhileOthersCloseAndInterrupt() throws Exception {
        Generator generator = Pack.fromSources(rules("é")).generator();
        Callable<List<String>> draw = () -> IntStream.range(0, 2000).mapToObj(index -> {
            Thread.currentThread().interrupt();
            if (index % 500 == 0) {
                generator.pack().close();
            }
            String text = generator.text("seed " + index % 3, index);
            assertTrue(Thread.interrupted());
            return text;
        }).toList();
        List<String> alone = draw.call();
        var threads = Executors.newFixedThreadPool(6);
        for (var result : threads.invokeAll(Collections.nCopies(6, draw))) {
            assertEquals(alone, result.get());
        }
        threads.shutdown();
    }

    @Test
    void manyPacksInUseAtOnceKeepTheirOwnRules() {
        List<Generator> all = IntStream.range(0, 12).mapToObj(n -> Pack.fromSources(rules(n)).generator()).toList();
        for (int turn = 0; turn < 36; turn++) {
            assertTrue(all.get(turn % 12).text("s", 0).startsWith(turn % 12 + " "));
        }
    }

    @Test
    void theDeepestRulesLoadOnASmallStack() throws Exception {
        String rules = "<a> ::= " + "(\"x\" @ never | ".repeat(127) + "\"y\"" + ")".repeat(127);
        var task = new FutureTask<>(() -> Pack.fromSources(Map.of("a.rules", rules)).generator().text("s", 0));
        new Thread(null, task, "small", 256 << 10).start();
        assertEquals("y", task.get());
    }

    @Test
    void memoryIsFlatOverSamplesAndReloads() {
        LivePack live = LivePack.fromSources(rules(0), new Context());
        assertFlat(1_000_000, turn -> live.generator().sample("seed " + turn / 16, turn));
        assertFlat(1000, turn -> {
            live.update(rules(turn % 10 == 9 ? "<broken>" : turn + 1));
            live.generator().text("s", 0);
        });
        assertEquals(901, live.latest().revision());
    }
}
