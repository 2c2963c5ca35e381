import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rulesmith.Generator;
import rulesmith.Pack;

/**
 * Measures the built jar beside the program, and fails if a target is missed.
 *
 * <p>Usage: {@code java -cp target/dist/jvm/rulesmith.jar bindings/jvm/Bench.java PROGRAM}
 */
public final class Bench {
    private static final String AGES = "tests/fixtures/conformance/ages";
    private static final String WRITING =
            "BiomeDesert BiomeOcean BioConTiled ModHalf ModEast SunNormal WeatherRain Caves";
    private static final int COUNT = 20_000;

    private static boolean isMissed;

    private Bench() {
    }

    /** The cold start comes first, while nothing of the jar is loaded. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        long start = System.nanoTime();
        double startCpu = cpuSeconds();
        Pack.load(Path.of("rules/ages")).generator().complete(List.of("SunNormal"), "bench", 0).parts();
        double cold = (System.nanoTime() - start) / 1e9;
        System.out.printf("the cold start took %.2f s of this thread's CPU%n", cpuSeconds() - startCpu);
        report("from a cold start to the first Age of `ages`, in seconds", cold, 2);

        Generator generator = Pack.load(Path.of(AGES)).generator();
        List<String> writing = List.of(WRITING.split(" "));
        double program = Double.MAX_VALUE;
        double json = Double.MAX_VALUE;
        double typed = Double.MAX_VALUE;
        for (int turn = 0; turn < 7; turn++) {
            program = Math.min(program, (nativeSeconds(arguments[0], 11) - nativeSeconds(arguments[0], 1)) / 10);
            json = Math.min(json, seconds(index -> generator.complete(writing, "bench", index)));
            typed = Math.min(typed, seconds(index -> generator.complete(writing, "bench", index).parts()));
        }
        System.out.printf("a native completion, as JSON: %.1f microseconds%n", 1e6 * program / COUNT);
        report("a warm completion, against that", json / program, 10);
        System.out.printf("the same with its parts read: %.2f%n", typed / program);
        System.exit(isMissed ? 1 : 0);
    }

    private static void report(String what, double figure, int most) {
        isMissed |= figure > most;
        System.out.printf("%s: %.2f, for a target of %d%s%n", what, figure, most, figure > most ? "  MISSED" : "");
    }

    /** CPU time, which other work on the machine disturbs less than it does the clock. */
    private static double cpuSeconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }

    private static double seconds(IntConsumer complete) {
        double start = cpuSeconds();
        IntStream.range(0, COUNT).forEach(complete);
        return cpuSeconds() - start;
    }

    /** The CPU time of the program, for so many times {@link #COUNT} completions. */
    private static double nativeSeconds(String program, int times) throws IOException, InterruptedException {
        Process timed = new ProcessBuilder(
                "bash", "-c", "TIMEFORMAT='%3U %3S'; LC_ALL=C; time \"$@\" >/dev/null", "bash",
                program, "complete", AGES, "--write", WRITING, "--seed", "bench", "--format", "jsonl", "--threads", "1",
                "-n", String.valueOf(times * COUNT)).start();
        String report = new String(timed.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        if (timed.waitFor() != 0) {
            throw new IOException(report);
        }
        return Stream.of(report.strip().split(" ")).mapToDouble(Double::parseDouble).sum();
    }
}
