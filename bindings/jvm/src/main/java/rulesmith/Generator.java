package rulesmith;

import com.google.gson.JsonPrimitive;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A pack's rules in one context. The same seed and index give the same result, here and in every other host.
 *
 * <p>A seed is any text, and an index is 0 or more.
 */
public final class Generator implements AutoCloseable {
    private final Pack pack;
    private final Recipe recipe;

    Generator(Pack pack, Recipe recipe) {
        this.pack = pack;
        this.recipe = recipe;
    }

    /** The pack that this draws from. */
    public Pack pack() {
        return pack;
    }

    /** A sample, with the named descriptions in its {@link Sample#texts}. */
    public Sample sample(String seed, long index, String... descriptions) {
        return new Sample(descriptions.length == 0
                ? draw(true, seed, index)
                : new Request("sample").at(seed, index).describing(descriptions).ask(recipe));
    }

    /** A sample's text alone, by the fastest path. */
    public String text(String seed, long index) {
        return draw(false, seed, index);
    }

    /** A sample drawn around the written symbols. An entry that has no effect gets a finding, and is no error. */
    public Completion complete(List<String> writing, String seed, long index, String... descriptions) {
        Request request = new Request("complete").with("writing", writing).at(seed, index);
        return new Completion(request.describing(descriptions).ask(recipe));
    }

    /** A completion to store, which opens whatever becomes of the rules. */
    public Frozen freeze(List<String> writing, String seed, long index) {
        return new Frozen(new Request("freeze").with("writing", writing).at(seed, index).ask(recipe));
    }

    /** One of the pack's descriptions of a sample, in the context's language. */
    public String describe(String name, String seed, long index) {
        return describe(name, null, seed, index);
    }

    /** The same for a completion. */
    public String describe(String name, List<String> writing, String seed, long index) {
        return new Request("describe").with("name", name).with("writing", writing).at(seed, index).askString(recipe);
    }

    /** The next sample of a run, which moves on unless this throws. Any generator may draw any step. */
    public Sample next(Run run, String... descriptions) {
        return run.step(recipe, new Request("next").describing(descriptions));
    }

    /** The first of {@code draws} samples from this index on of which a condition holds. */
    public Optional<Sample> find(String condition, String seed, long index, long draws, String... descriptions) {
        Request request = new Request("find").with("where", condition).with("draws", new JsonPrimitive(draws));
        String found = request.at(seed, index).describing(descriptions).ask(recipe);
        return found.equals("null") ? Optional.empty() : Optional.of(new Sample(found));
    }

    /** The chance that a condition holds of a sample. */
    public Chance chance(String condition) {
        return new Chance(JsonView.parse(new Request("chance").with("condition", condition).ask(recipe)));
    }

    /** A sample's plate, as an SVG document. */
    public String svg(String seed, long index) {
        return svg(null, seed, index);
    }

    /** The same for a completion. */
    public String svg(List<String> writing, String seed, long index) {
        return new Request("svg").with("writing", writing).at(seed, index).askString(recipe);
    }

    /** The chance of every alternative, and the mean number of every part. */
    public Odds odds() {
        return new Odds(new Request("odds").ask(recipe));
    }

    /** Releases the generator's memory now. Using it afterwards makes it again. */
    @Override
    public void close() {
        Engines.free(recipe);
    }

    private String draw(boolean asJson, String seed, long index) {
        Objects.requireNonNull(seed, "seed");
        Request.checked(index);
        byte[] drawn = Engines.use(engine -> engine.abi.draw(asJson, engine.numberOf(recipe), seed, index));
        return new String(drawn, StandardCharsets.UTF_8);
    }
}
