import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Scanner;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rulesmith.Context;
import rulesmith.Generator;
import rulesmith.LivePack;
import rulesmith.Pack;
import rulesmith.Reload;
import rulesmith.RulesmithException;

/** Folders, resources, following, and the jar itself. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LoadingTest {
    @TempDir
    Path folder;

    private Path save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static Reload next(LivePack live) throws InterruptedException {
        Optional<Reload> reload;
        while ((reload = live.poll()).isEmpty()) {
            Thread.sleep(20);
        }
        return reload.get();
    }

    @Test
    void aFolderIsReadAsTheProgramReadsIt() throws IOException {
        Path first = save("a.rules", "\ufeff<a> ::= <b>\r\n");
        save("more/b.RULES", "<b> ::= \"é\"");
        save(".hidden.rules", "broken");
        save("notes.txt", "broken");
        Files.createSymbolicLink(folder.resolve("more/up"), folder);
        assertEquals("é", Pack.load(folder, first).generator().text("s", 0));

        var missing = assertThrows(RulesmithException.class, () -> Pack.load(folder.resolve("missing")));
        assertEquals(RulesmithException.Kind.IO, missing.kind());
        Files.write(first, "<a> ::= \"café\"".getBytes(StandardCharsets.ISO_8859_1));
        assertTrue(assertThrows(RulesmithException.class, () -> Pack.load(folder)).getMessage().contains("UTF-8"));
    }

    @Test
    void aLinkOutOfTheProjectIsNotFollowed() throws IOException {
        save("game/rulesmith.toml", "");
        Path mod = save("game/mod/a.rules", "<a> ::= <b>").getParent();
        Files.createSymbolicLink(mod.resolve("b.rules"), save("game/near.rules", "<b> ::= \"near\""));
        assertEquals("near", Pack.load(mod).generator().text("s", 0));
        Files.createSymbolicLink(mod.resolve("c.rules"), save("far.rules", ""));
        assertTrue(assertThrows(RulesmithException.class, () -> Pack.load(mod)).getMessage().contains("links out"));
    }

    @Test
    void resourcesAreFoundInFoldersAndJars() throws Exception {
        save("my mod/data/a.rules", "<a> ::= <b>");
        save("my mod/data/more/b.rules", "<b> ::= \"é\"");
        Path classes = folder.resolve("my mod");
        Files.copy(getClass().getResourceAsStream("/LoadingTest.class"), classes.resolve("LoadingTest.class"));
        Path jar = folder.resolve("my mod.jar");
        ToolProvider.findFirst("jar").get().run(System.out, System.err, "cf", jar + "", "-C", classes + "", ".");

        for (Path place : List.of(classes, jar)) {
            try (URLClassLoader loader = new URLClassLoader(new URL[] {place.toUri().toURL()}, null)) {
                Class<?> owner = loader.loadClass("LoadingTest");
                Pack pack = Pack.fromResources(owner, "/data");
                assertEquals("é", pack.generator().text("s", 0));
                assertEquals(List.of("data/a.rules", "data/more/b.rules"), pack.outline().files());
                assertThrows(RulesmithException.class, () -> Pack.fromResources(owner, "/none"));
            }
        }
    }

    @Test
    void aCompiledPackOpensFromBytesAPathOrAResource() throws Exception {
        Path file = Files.copy(Path.of(System.getProperty("compiled")), folder.resolve("drop.bin"));
        Files.copy(getClass().getResourceAsStream("/LoadingTest.class"), folder.resolve("LoadingTest.class"));
        byte[] bytes = Files.readAllBytes(file);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            Class<?> owner = loader.loadClass("LoadingTest");
            var packs = List.of(Pack.fromCompiled(bytes), Pack.load(file), Pack.fromResources(owner, "/drop.bin"));
            Arrays.fill(bytes, (byte) 0);
            for (Pack pack : packs) {
                pack.close();
                assertEquals("hello stranger", pack.generator().describe("tooltip", "s", 0));
            }
        }
        var mixed = assertThrows(RulesmithException.class, () -> Pack.load(file, save("a.rules", "<a> ::= ()")));
        assertTrue(mixed.getMessage().contains("compiled pack"));
    }

    @Test
    void aDamagedCompiledPackIsRefusedWithTheCause() throws IOException {
        byte[] bytes = Files.readAllBytes(Path.of(System.getProperty("compiled")));
        Path cut = Files.write(folder.resolve("cut.bin"), Arrays.copyOf(bytes, bytes.length - 1));
        assertTrue(assertThrows(RulesmithException.class, () -> Pack.load(cut)).getMessage().contains("cut short"));
        bytes[bytes.length - 1] ^= 1;
        var damaged = assertThrows(RulesmithException.class, () -> Pack.fromCompiled(bytes));
        assertEquals(RulesmithException.Kind.FORMAT, damaged.kind());
        assertTrue(damaged.getMessage().contains("damaged"));
    }

    @Test
    void aFollowedFolderKeepsItsLastGoodRules() throws Exception {
        Path file = save("a.rules", "<a> ::= <b>");
        LivePack live = LivePack.follow(new Context(), folder);
        assertEquals("undefined-name", assertThrows(RulesmithException.class, live::generator).code());
        save("a.rules", "<a> ::= \"one\"");
        assertEquals(1, next(live).revision());
        Generator snapshot = live.generator();

        save("a.rules", "\n<a> ::= <b>");
        assertEquals(OptionalInt.of(2), next(live).error().get().line());
        Files.delete(file);
        assertEquals(RulesmithException.Kind.IO, next(live).error().get().kind());
        assertEquals("one", live.generator().text("s", 0));

        save("new/a.rules", "<a> ::= \"two\"");
        assertEquals(2, next(live).revision());
        assertEquals(List.of("one", "two"), List.of(snapshot.text("s", 0), live.generator().text("s", 0)));
    }

    @Test
    void theJarHoldsNoPackageButItsOwn() throws IOException {
        try (JarFile jar = new JarFile(System.getProperty("jar"))) {
            Pattern own = Pattern.compile("rulesmith/.*|META-INF/(MANIFEST.MF|rulesmith-.*)?");
            Stream<String> names = jar.stream().map(JarEntry::getName);
            assertEquals(List.of(), names.filter(own.asMatchPredicate().negate()).toList());
        }
    }

    @Test
    void theExampleOpensAnAgeAfterTheRulesHaveChanged() throws Exception {
        save("rules/a.rules", "symbols Rain, Snow\n<age> ::= Rain | Snow");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process game = new ProcessBuilder(java, "-cp", System.getProperty("jar"), System.getProperty("example"),
                "rules", "library").directory(folder.toFile()).redirectErrorStream(true).start();
        try (PrintStream keys = new PrintStream(game.getOutputStream(), true)) {
            Scanner screen = new Scanner(game.getInputStream());
            keys.println("write Snow Rian\nlink Home\nsave");
            expect(screen, "is unstable", "*Snow", "Did you mean Rain?", "Frozen as");
            save("rules/a.rules", "symbols Rain\n<age> ::= Rain");
            expect(screen, "The rules have changed");
            keys.println("open Home\nlink Home");
            expect(screen, "*Snow", "under older rules", "owes nothing");
        }
        assertEquals(0, game.waitFor());
    }

    private static void expect(Scanner screen, String... phrases) {
        for (String phrase : phrases) {
            String line;
            do {
                line = screen.nextLine();
            } while (!line.contains(phrase));
        }
    }
}
