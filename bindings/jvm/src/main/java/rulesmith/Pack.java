package rulesmith;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Compiled rules. A pack never changes, and needn't be closed.
 *
 * <pre>{@code
 * Pack pack = Pack.load(Path.of("rules/loot"));
 * Generator generator = pack.generator(new Context().set("level", 5));
 * String drop = generator.text("world 42", 0);
 * }</pre>
 *
 * <p>Each way to make one throws a {@link RulesmithException} if the rules can't be read or have mistakes.
 */
public final class Pack implements AutoCloseable {
    /** The width and height of a symbol's page, in pixels. */
    public static final int PAGE_SIDE = 128;

    private final Recipe recipe;

    private Pack(Request request) {
        recipe = Recipe.tried(request, null);
    }

    private Pack(byte[] compiled) {
        recipe = Recipe.tried((abi, none) -> abi.open(compiled), null);
    }

    static Pack compile(JsonObject sources, List<String> given) {
        return new Pack(new Request("pack").with("sources", sources).with("given", given));
    }

    /**
     * Compiles these files as one pack.
     *
     * @param sources their text by name. A table is found from the name of the file that declares it.
     * @param given the names that contexts will remember; needed only if a rule may read one before it remembers it
     */
    public static Pack fromSources(Map<String, String> sources, String... given) {
        return compile(SourceFiles.of(sources), List.of(given));
    }

    /** Compiles the text of a file that {@code rulesmith bundle} wrote. */
    public static Pack fromBundle(String bundle) {
        return new Pack(new Request("pack").with("bundle", bundle));
    }

    /** Opens a file that this release's {@code rulesmith compile} wrote. */
    public static Pack fromCompiled(byte[] compiled) {
        // Each engine reads it when it first meets the pack, by which time the caller may have reused the array.
        return new Pack(compiled.clone());
    }

    /** Compiles these files, and the rules and tables in and below these folders, or opens one compiled pack. */
    public static Pack load(Path... paths) {
        return of(SourceFiles.read(List.of(paths)));
    }

    /** As {@link #load}, for files and folders that {@code owner.getResource} finds, in a jar or not. */
    public static Pack fromResources(Class<?> owner, String... names) {
        return of(SourceFiles.readResources(owner, List.of(names)));
    }

    /** The errors and warnings of files that may not compile. */
    public static List<Diagnostic> check(Map<String, String> sources) {
        return diagnostics(new Request("check").with("sources", SourceFiles.of(sources)).ask(null));
    }

    /** The pack's warnings. */
    public List<Diagnostic> check() {
        return diagnostics(new Request("check").ask(recipe));
    }

    /** Sixteen hex digits, which change whenever the rules change in a way that could change a sample. */
    public String fingerprint() {
        return new Request("fingerprint").askString(recipe);
    }

    /** What the pack declares. */
    public Outline outline() {
        return new Outline(new Request("outline").ask(recipe));
    }

    /** The text that {@code rulesmith bundle} writes. */
    public String toBundle() {
        return new Request("bundle").ask(recipe);
    }

    /** A generator with no culture, and every input at its default. */
    public Generator generator() {
        return generator(new Context());
    }

    /** Throws if the context names something that the pack lacks, or a value is out of range. */
    public Generator generator(Context context) {
        return new Generator(this, Recipe.tried(new Request("generator").with("context", context.json()), recipe));
    }

    /** A symbol's page, as a PNG file. */
    public byte[] pagePng(String symbol) {
        return page(symbol, "png", null);
    }

    /** The same, with its words cut from a PNG of 512 by 512 pixels. */
    public byte[] pagePng(String symbol, byte[] sheet) {
        return page(symbol, "png", Objects.requireNonNull(sheet));
    }

    /** A symbol's page, as rows of {@link #PAGE_SIDE} pixels of four bytes each, not premultiplied. */
    public byte[] pageRgba(String symbol) {
        return page(symbol, "rgba", null);
    }

    /** The same, with its words cut from a PNG of 512 by 512 pixels. */
    public byte[] pageRgba(String symbol, byte[] sheet) {
        return page(symbol, "rgba", Objects.requireNonNull(sheet));
    }

    /** Releases the memory of the pack and its generators now. Using one afterwards loads it again. */
    @Override
    public void close() {
        Engines.free(recipe);
    }

    private static Pack of(SourceFiles files) {
        return files.compiled() == null ? compile(files.sources(), null) : new Pack(files.compiled());
    }

    private static List<Diagnostic> diagnostics(String json) {
        return JsonView.listOf(JsonView.parse(json), Diagnostic::new);
    }

    private byte[] page(String symbol, String format, byte[] sheet) {
        String request = new Request("page").with("symbol", symbol).with("format", format).toString();
        return Engines.use(engine -> {
            IntFunction<byte[]> cutFrom = lent -> engine.abi.ask(request, engine.numberOf(recipe), lent);
            return sheet == null
                    ? cutFrom.apply(0)
                    : engine.lend(new Request("sheet").with("png", Request.arrayOf(sheet)), cutFrom);
        });
    }
}
